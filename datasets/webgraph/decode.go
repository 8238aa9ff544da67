package webgraph

import (
	"errors"
	"fmt"
	"io"
)

// A decoder yields the successor lists of nodes 0, 1, 2 and so on.
//
// A list is stored as its length and then up to three ascending parts: blocks
// copied from a recent list, intervals of consecutive ids, and the residual
// ids, as gaps. No slice is sized from a number in the file; each grows only
// by ids that have been checked.
type decoder struct {
	header
	bits     *bitReader
	node     int64     // whose list comes next
	arcsLeft int64     // of those that the header promises
	recent   [][]int32 // a ring of the last window+1 lists

	copied, intervals, residuals, extras []int32 // scratch
}

func newDecoder(h header, source io.Reader) *decoder {
	return &decoder{header: h, bits: newBitReader(source), arcsLeft: h.arcs}
}

// each calls visit with every node's ascending list, which is valid during the
// call only, and then checks that the file and the header end together.
func (d *decoder) each(visit func(node int64, targets []int32) error) error {
	for ; d.node < d.nodes; d.node++ {
		start := d.bits.position()
		targets, err := d.list()
		if d.bits.err != nil { // the cause of whatever else looked wrong
			err = d.bits.err
		}
		if err != nil {
			return d.explain(fmt.Sprintf("node %d of %d, at byte %d", d.node, d.nodes, start/8), err)
		}
		if err := visit(d.node, targets); err != nil {
			return err
		}
	}
	end := fmt.Sprintf("after %d nodes, at byte %d", d.nodes, d.bits.position()/8)
	if err := d.bits.expectEnd(); err != nil {
		return d.explain(end, err)
	}
	if d.arcsLeft != 0 {
		return d.explain(end, fmt.Errorf("found %d arcs, but the properties say %d", d.arcs-d.arcsLeft, d.arcs))
	}
	return nil
}

// explain adds the place to err, and a remedy if the content is at fault
// rather than the reading of it.
func (d *decoder) explain(place string, err error) error {
	if errors.Is(err, d.bits.err) && !errors.Is(err, errCut) && !errors.Is(err, errTooLarge) {
		return fmt.Errorf("%s: %w", place, err)
	}
	return fmt.Errorf("%s: %w; %s", place, err, fetchBoth)
}

func (d *decoder) list() ([]int32, error) {
	slot := d.node % (d.window + 1)
	if slot == int64(len(d.recent)) {
		d.recent = append(d.recent, nil)
	}
	d.recent[slot] = d.recent[slot][:0]

	degree := d.bits.number(d.codes.degree)
	switch {
	case degree == 0:
		return nil, nil
	case degree > d.nodes:
		return nil, fmt.Errorf("the list claims %d targets, more than there are nodes", degree)
	case degree > d.arcsLeft:
		return nil, fmt.Errorf("there are more arcs than the %d that the properties say", d.arcs)
	}
	d.arcsLeft -= degree

	if err := d.readCopied(slot); err != nil {
		return nil, err
	}
	missing := degree - int64(len(d.copied))
	if missing < 0 {
		return nil, fmt.Errorf("a list of %d targets copies %d", degree, len(d.copied))
	}
	if err := d.readIntervals(missing); err != nil {
		return nil, err
	}
	if err := d.readResiduals(missing - int64(len(d.intervals))); err != nil {
		return nil, err
	}

	var err error
	if d.extras, err = merge(d.extras[:0], d.intervals, d.residuals); err != nil {
		return nil, err
	}
	d.recent[slot], err = merge(d.recent[slot], d.copied, d.extras)
	return d.recent[slot], err
}

// readCopied reads which recent list is the model, and the lengths of the
// blocks of it that are copied and skipped in turn. The last block is implied.
func (d *decoder) readCopied(slot int64) error {
	d.copied = d.copied[:0]
	if d.window == 0 {
		return nil
	}
	back := d.bits.number(d.codes.reference)
	if back == 0 {
		return nil
	}
	if reach := min(d.window, d.node); back > reach {
		return fmt.Errorf("the list copies from %d nodes back, but only %d are in reach", back, reach)
	}
	if slot -= back; slot < 0 {
		slot += d.window + 1
	}
	model := d.recent[slot]
	blocks := d.bits.number(d.codes.blockCount)
	for block := range blocks {
		length := d.bits.number(d.codes.block) + min(block, 1) // only the first may be empty
		if length > int64(len(model)) {
			return fmt.Errorf("the list copies past the end of node %d's", d.node-back)
		}
		if block%2 == 0 {
			d.copied = append(d.copied, model[:length]...)
		}
		model = model[length:]
	}
	if blocks%2 == 0 {
		d.copied = append(d.copied, model...)
	}
	return nil
}

// readIntervals reads runs of consecutive ids, at most room ids in all.
func (d *decoder) readIntervals(room int64) error {
	d.intervals = d.intervals[:0]
	if room == 0 || d.minInterval == 0 {
		return nil
	}
	var next int64
	for i := range d.bits.number(d.codes.interval) {
		first := d.afterGap(d.codes.interval, i == 0, next)
		length := d.bits.number(d.codes.interval) + d.minInterval
		if room -= length; room < 0 || d.bits.err != nil {
			return errors.New("the intervals are longer than the list")
		}
		if first < 0 || first >= d.nodes {
			return d.outOfRange(first)
		}
		if first+length > d.nodes {
			return d.outOfRange(first + length - 1)
		}
		for target := first; target < first+length; target++ {
			d.intervals = append(d.intervals, int32(target))
		}
		next = first + length + 1 // intervals never touch
	}
	return nil
}

func (d *decoder) readResiduals(count int64) error {
	d.residuals = d.residuals[:0]
	var next int64
	for i := int64(0); i < count && d.bits.err == nil; i++ {
		target := d.afterGap(d.codes.residual, i == 0, next)
		if target < 0 || target >= d.nodes {
			return d.outOfRange(target)
		}
		d.residuals = append(d.residuals, int32(target))
		next = target + 1
	}
	return nil
}

// afterGap reads an id. The first of a part is a distance from the node itself,
// in the order 0, -1, 1, -2; a later one counts up from the least it could be.
func (d *decoder) afterGap(c code, first bool, least int64) int64 {
	gap := d.bits.number(c)
	if first {
		return d.node + (gap>>1 ^ -(gap & 1))
	}
	return least + gap
}

func (d *decoder) outOfRange(target int64) error {
	return fmt.Errorf("target %d is outside 0 to %d", target, d.nodes-1)
}

// merge appends two ascending lists to out as one, which must ascend strictly.
func merge(out, a, b []int32) ([]int32, error) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			out, a = append(out, a[0]), a[1:]
		case a[0] > b[0]:
			out, b = append(out, b[0]), b[1:]
		default:
			return out, fmt.Errorf("the list does not ascend: it has target %d twice", a[0])
		}
	}
	return append(append(out, a...), b...), nil
}
