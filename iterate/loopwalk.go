package iterate

import "bytes"

// A loopWalk is one partition's round.
type loopWalk[K, S, V, M, G, T any] struct {
	loop  *Loop[K, S, V, M, G, T]
	step  *Step[K, M, G, T]
	keys  coder[K]
	coder coder[V]

	values   *group[V]
	statics  *group[S]
	messages *group[M]

	key, value []byte // the current ones
}

// walk leaves any failure in the session.
func (w *loopWalk[K, S, V, M, G, T]) walk() {
	s := w.step.session
	var zero V
	unset := bytes.Clone(w.coder.encode(zero))
	var next []byte
	reduce := func() error {
		value, err := w.loop.Reduce(w.keys.decode(w.key), w.coder.decode(w.value), w.messages.all, w.step)
		if err == nil {
			next = append(next[:0], w.coder.encode(value)...)
		}
		return err
	}
	mapKey := func() error { return w.loop.Map(w.keys.decode(w.key), w.coder.decode(w.value), w.statics.all, w.step) }
	where := func() string { return w.keys.describe(w.key) }

	for s.err == nil && w.takeLowestKey() {
		if w.value = w.values.held; len(w.values.ends) == 0 {
			w.value = unset
		}
		if w.step.Round > 0 {
			ok, _ := s.attempt(reduce, where)
			if w.messages.leave(); ok {
				w.messages.countInput()
				w.value = next
			}
		}
		if s.err == nil {
			s.fail(s.keep(w.key, w.value))
		}
		ok, _ := s.attempt(mapKey, where)
		if w.statics.leave(); ok {
			s.counts[mapInputRecords]++
			s.counts[mapInputBytes] += w.statics.bytes + int64(len(w.key)+len(w.value))
		}
	}
}

func (w *loopWalk[K, S, V, M, G, T]) takeLowestKey() (found bool) {
	var lowest []byte
	consider := func(key []byte, ok bool) {
		if ok && (!found || bytes.Compare(key, lowest) < 0) {
			lowest, found = key, true
		}
	}
	consider(w.values.peek())
	consider(w.statics.peek())
	consider(w.messages.peek())
	w.key = append(w.key[:0], lowest...)
	w.values.take(w.key)
	w.statics.take(w.key)
	w.messages.take(w.key)
	return found
}
