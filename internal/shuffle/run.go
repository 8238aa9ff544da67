package shuffle

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// A Run is records in key order: blocks of them, and then one of marks.
type Run struct {
	// Records and Bytes count the records, and their keys and values.
	Records, Bytes int64

	spool        *Spool
	start, marks int64  // addresses
	first, last  []byte // keys, clipped
	largestBlock int
	marksBytes   int
}

// A mark is a block's address and its first key, clipped.
type mark struct {
	key     []byte
	address int64
}

const (
	leastBlockBytes = 4 << 10
	mostBlockBytes  = 64 << 10
	// A run keeps up to this many marks, however long it is.
	mostMarks = 512
)

// A Writer makes one run at a time. The zero value is ready for Start.
type Writer struct {
	run        Run
	blockBytes int
	block      []byte
	last       []byte // the latest key, in block
	room       []byte

	marks          []mark
	blocks, stride int // every stride'th block has a mark
}

// Start begins a run at the end of a spool, in which no other may be under way.
func (w *Writer) Start(spool *Spool) {
	*w = Writer{
		run: Run{spool: spool, start: spool.end()}, blockBytes: mostBlockBytes,
		block: w.block[:0], room: w.room, marks: w.marks[:0], stride: 1,
	}
}

var errOrder = errors.New("a list's keys must not descend")

// Add appends a record, whose key must not be below the last.
func (w *Writer) Add(key, value []byte) error {
	if bytes.Compare(key, w.last) < 0 {
		return errOrder
	}
	return w.add(key, value)
}

func (w *Writer) add(key, value []byte) error {
	const lengthsBytes = 2 * binary.MaxVarintLen32
	if len(w.block)+lengthsBytes+len(key)+len(value) > w.blockBytes && len(w.block) > 0 {
		if err := w.endBlock(); err != nil {
			return err
		}
	}
	w.block = appendRecord(w.block, key, value)
	w.last = w.block[len(w.block)-len(value)-len(key):][:len(key)]
	w.run.Records++
	w.run.Bytes += int64(len(key) + len(value))
	return nil
}

func (w *Writer) endBlock() error {
	if len(w.marks) == mostMarks {
		for i := range mostMarks / 2 {
			w.marks[i] = w.marks[2*i]
		}
		w.marks, w.stride = w.marks[:mostMarks/2], 2*w.stride
	}
	if w.blocks%w.stride == 0 {
		key, _, _ := cutRecord(w.block)
		w.marks = append(w.marks, mark{bytes.Clone(clip(key)), w.run.spool.end()})
	}
	w.blocks++
	w.run.largestBlock = max(w.run.largestBlock, len(w.block))
	err := w.run.spool.append(w.block, &w.room)
	w.block = w.block[:0]
	return err
}

// Finish appends the run to runs, unless it is empty.
func (w *Writer) Finish(runs []Run) ([]Run, error) {
	if len(w.block) == 0 {
		return runs, nil
	}
	if err := w.endBlock(); err != nil {
		return nil, err
	}
	w.run.first, w.run.last = w.marks[0].key, bytes.Clone(clip(w.last))
	var address [8]byte
	for _, m := range w.marks {
		w.block = appendRecord(w.block, m.key, binary.LittleEndian.AppendUint64(address[:0], uint64(m.address)))
	}
	w.run.marks, w.run.marksBytes = w.run.spool.end(), len(w.block)
	err := w.run.spool.append(w.block, &w.room)
	w.block = w.block[:0]
	return append(runs, w.run), err
}

// seek returns the address of a block before which all keys are below from.
func (r *Run) seek(from []byte, buffer, room *[]byte) (address int64, err error) {
	if !surelyBelow(r.first, from) {
		return r.start, nil
	}
	marks, _, err := r.spool.read(r.marks, r.marksBytes, buffer, room)
	for len(marks) > 0 {
		var key, value []byte
		if key, value, marks = cutRecord(marks); !surelyBelow(key, from) {
			break
		}
		address = int64(binary.LittleEndian.Uint64(value))
	}
	return address, err
}
