package runtime

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/share"
	"github.com/rondo/rondo/internal/shuffle"
)

// A peer is another member. Each side writes to the other once in a stage, and
// so no member gets further than a stage ahead.
type peer struct {
	number, first, end int
	in                 *checkpoint.Reader
	out                *checkpoint.Writer
	// reads is what it reads of this member's messages, and gives the reverse. Nil is all.
	reads, gives share.Route

	bags       [2]mailbag
	letters    []byte
	hasRecords bool
	// These are for the leader.
	due      bool
	counters map[string]int64
	faults   []string
}

func (p *peer) owns(partition int32) bool { return p.first <= int(partition) && int(partition) < p.end }

// withPeers runs each step for each peer, all at once.
func (m *member) withPeers(steps ...func(*peer) error) error {
	var wg sync.WaitGroup
	errs := make([]error, len(m.peers)*len(steps))
	for i := range errs {
		wg.Go(func() { errs[i] = guard(func() error { return steps[i%len(steps)](m.peers[i/len(steps)]) }) })
	}
	wg.Wait()
	return cmp.Or(errs...)
}

// connect tells each peer which of its messages are read here.
func (m *member) connect() error {
	r, size := m.run, m.job.SlotBytes
	for number := range m.Members {
		if number != m.Self {
			m.peers = append(m.peers, &peer{number: number, first: m.bounds[number], end: m.bounds[number+1]})
		}
	}
	err := m.withPeers(func(p *peer) error {
		stream, err := m.Connect(p.number)
		p.in, p.out = checkpoint.NewReader(stream), checkpoint.NewWriter(stream)
		return err
	})
	if err != nil || m.job.Route == nil || len(m.peers) == 0 {
		return err
	}
	route := share.NewRoute(len(r.inbox) / size)
	for p := r.first; p < r.end; p++ {
		for slots := range m.job.Route(p) {
			route.Add(slots)
		}
		r.leave(p)
	}
	return m.withPeers(func(p *peer) error {
		p.gives = route.Cut(r.parts[p.first]/size, r.parts[p.end]/size)
		p.out.Bytes(p.gives)
		return p.out.Flush()
	}, func(p *peer) error {
		p.reads = p.in.Bytes([]byte{})
		return p.in.Err()
	})
}

// routed yields the pieces of some partitions' messages that lie on a route.
func (m *member) routed(vector []byte, first, end int, route share.Route) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		messages := vector[m.run.parts[first]:m.run.parts[end]]
		if route == nil {
			yield(messages)
		}
		for from, to := range route.Runs() {
			if !yield(messages[from*m.job.SlotBytes : to*m.job.SlotBytes]) {
				return
			}
		}
	}
}

// publish completes a message vector, unless it is nil, and lets peers fetch the records.
func (m *member) publish(vector []byte, sent []shuffle.Run) error {
	m.offers.add(sent, m.run.records.merger)
	return m.withPeers(func(p *peer) error {
		m.sendValues(p, vector, len(sent) > 0)
		return p.out.Flush()
	}, func(p *peer) error {
		m.receiveValues(p, vector)
		return p.in.Err()
	})
}

func (m *member) sendValues(p *peer, vector []byte, hasRecords bool) {
	if p.out.Flag(hasRecords); vector != nil {
		for piece := range m.routed(vector, m.run.first, m.run.end, p.reads) {
			p.out.Raw(piece)
		}
	}
}

func (m *member) receiveValues(p *peer, vector []byte) {
	if p.hasRecords = p.in.Flag(); vector != nil {
		for piece := range m.routed(vector, p.first, p.end, p.gives) {
			p.in.Raw(piece)
		}
	}
}

// exchange comes between a stage's tasks and its shuffle.
func (m *member) exchange(round int, stage *Stage) error {
	r, resident := m.run, len(stage.Splits) == 0
	var vector []byte
	var sent []shuffle.Run
	if !r.sparse {
		if sent = slices.Concat(r.records.nextSent.runs...); resident {
			vector = r.outbox
		}
		m.offers.add(sent, r.records.merger)
	}
	m.due = slices.Contains(r.mail.due, true) || slices.ContainsFunc(r.running, func(p int) bool { return len(r.mail.posted[p]) > 0 })

	err := m.withPeers(func(p *peer) (err error) {
		if !r.sparse {
			m.sendValues(p, vector, len(sent) > 0)
		}
		if resident {
			err = m.sendMail(p)
		}
		if err == nil && p.number == 0 {
			m.sendAccount(p, m.talliesOf(m.Self, round, stage))
		}
		return cmp.Or(err, p.out.Flush())
	}, func(p *peer) (err error) {
		if !r.sparse {
			m.receiveValues(p, vector)
		}
		if resident {
			err = m.receiveMail(p)
		}
		if err == nil && m.leads() {
			m.receiveAccount(p, m.talliesOf(p.number, round, stage))
		}
		return cmp.Or(err, p.in.Err())
	})
	if err != nil {
		return err
	}
	if resident {
		m.keepOwnMail()
	}
	return m.settleAccounts()
}

func (m *member) sendMail(to *peer) error {
	var room []byte
	for _, sender := range m.run.running {
		for _, parcel := range m.run.mail.posted[sender] {
			if !to.owns(parcel.to) {
				continue
			}
			letters, err := parcel.open(&room)
			if err != nil {
				return err
			}
			to.out.Bytes(letters)
			to.out.Number(int64(parcel.to))
		}
	}
	to.out.Bytes(nil)
	return nil
}

// receiveMail counts all of a peer's as its first partition's, which keeps the order of the senders.
func (m *member) receiveMail(from *peer) error {
	mail, bag := m.run.mail, &from.bags[m.run.bag]
	for bag.reset(); ; {
		if from.letters = from.in.Bytes(from.letters); len(from.letters) == 0 {
			return bag.flush()
		}
		parcel, err := bag.add(mail, from.letters)
		if err != nil {
			return err
		}
		parcel.to = int32(from.in.Count(int64(m.run.end - 1)))
		mail.posted[from.first] = append(mail.posted[from.first], parcel)
	}
}

func (m *member) keepOwnMail() {
	r := m.run
	for _, sender := range r.running {
		r.mail.posted[sender] = slices.DeleteFunc(r.mail.posted[sender], func(p parcel) bool { return !r.owns(int(p.to)) })
	}
	for _, p := range m.peers {
		r.running = append(r.running, p.first)
	}
}

func (m *member) talliesOf(number, round int, stage *Stage) []byte {
	first, end := m.bounds[number], m.bounds[number+1]
	if len(stage.Splits) > 0 {
		first, end = m.splits(number, round, stage)
	}
	return m.run.tallies[first*stage.TallyBytes : end*stage.TallyBytes]
}

// sendAccount hands the leader all that only it keeps.
func (m *member) sendAccount(leader *peer, tallies []byte) {
	w, meter := leader.out, m.run.meter
	w.Flag(m.due)
	w.Bytes(tallies)
	delete(meter.counters, skippedRecords) // the leader counts those that it allows
	writeCounters(w, meter.counters)
	w.Number(int64(len(m.faults)))
	for _, fault := range m.faults {
		w.Bytes([]byte(fault))
	}
	clear(meter.counters)
	m.faults = nil
}

func (m *member) receiveAccount(from *peer, tallies []byte) {
	from.due = from.in.Flag()
	from.in.Fill(tallies)
	from.counters, from.faults = readCounters(from.in), nil
	for range from.in.Length() {
		from.faults = append(from.faults, string(from.in.Bytes(nil)))
	}
}

func (m *member) settleAccounts() error {
	if !m.leads() {
		return nil
	}
	for _, p := range m.peers {
		m.due = m.due || p.due
		for name, n := range p.counters {
			m.run.meter.count(name, n)
		}
		for _, fault := range p.faults {
			if err := m.run.meter.Skip(errors.New(fault)); err != nil {
				return err
			}
		}
	}
	return nil
}
