package iterate

// An Emitter takes what a map function makes of a record. It is valid during
// that call, on its goroutine.
type Emitter[K, V any] struct {
	*session
	keys   coder[K]
	values coder[V]

	router   *router[K] // nil if nothing is shuffled
	numbered []byte     // a key behind its partition's number
	sampler  sampler
	combiner combiner[V]
}

// Emit copies a key and a value. If that fails, the job does once the call returns.
func (e *Emitter[K, V]) Emit(key K, value V) {
	encoded := e.keys.encode(key)
	if e.router != nil && e.router.numbersKeys() {
		e.numbered = append(e.router.appendNumber(e.numbered[:0], key, encoded), encoded...)
		encoded = e.numbered
	}
	if e.combiner.table == nil || e.holding {
		e.emit(encoded, e.values.encode(value))
		return
	}
	// Most records of most jobs come this way, and their values are never encoded.
	e.note(encoded, e.values.Size)
	if e.combiner.table.Add(encoded, value, e.combiner.fold) {
		e.fail(e.combiner.flush())
	}
}

func (e *Emitter[K, V]) note(key []byte, valueBytes int) {
	e.counts[mapOutputRecords]++
	e.counts[mapOutputBytes] += int64(len(key) + valueBytes)
	e.sampler.see(key, valueBytes)
}

// newKeeper returns an emitter whose records are the job's output, as they come.
func newKeeper[K, V any](s *session, keys coder[K], values coder[V]) *Emitter[K, V] {
	e := &Emitter[K, V]{session: s, keys: keys, values: values}
	var pair []byte
	s.deliver = func(key, value []byte) error {
		e.note(key, len(value))
		pair = appendPair(pair[:0], key, value)
		return s.task.Keep(outputList, nil, pair)
	}
	return e
}

// newSender returns an emitter whose records are shuffled. It must be finished.
func newSender[K, V any](s *session, r *router[K], values coder[V], fold func(a, b V) V) *Emitter[K, V] {
	e := &Emitter[K, V]{session: s, keys: r.keys, values: values, router: r}
	send := s.task.Send
	if fold != nil {
		e.combiner = newCombiner(s.task, values, fold)
		send = e.combiner.add
	}
	s.deliver = func(key, value []byte) error {
		e.note(key, len(value))
		return send(key, value)
	}
	return e
}

func (e *Emitter[K, V]) finish() error {
	err := e.combiner.flush()
	e.report()
	return err
}

// An Output takes what a reduce function makes of a key. It is valid during
// that call, on its goroutine.
type Output[V any] struct {
	*session
	key    []byte
	values coder[V]
}

// Emit adds a copy of a value to the job's result, under the key that is being reduced.
func (o *Output[V]) Emit(value V) { o.emit(o.key, o.values.encode(value)) }

// keep writes a reducer's record.
func (s *session) keep(key, value []byte) error {
	s.counts[reduceOutputRecords]++
	s.counts[reduceOutputBytes] += int64(len(key) + len(value))
	return s.task.Keep(outputList, key, value)
}
