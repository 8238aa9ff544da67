package adjacency

import (
	"bytes"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

// batchIDs is how many ids go to the builder at a time.
const batchIDs = 4096

// parser is one worker's state.
type parser struct {
	form
	numbered bool // the nodes are taken to be integers, so other names are suspect
	decoded  bool
	batch    *graph.Batch

	ends, lone     []int64
	edges, skipped int64
	oddName        []byte // the least that is not an integer, if numbered
}

func (p *parser) parseBlock(s *rows.Scanner) error {
	for s.Next() {
		if err := p.parseLine(s.Fields[0]); err != nil {
			return err
		}
	}
	p.flush()
	p.skipped += s.Skipped
	return nil
}

func (p *parser) parseLine(text []byte) error {
	line := trim(bytes.TrimPrefix(text, []byte("\uFEFF"))) // files that were joined keep their marks
	if len(line) == 0 || rows.IsComment(line) {
		p.skipped++
		return nil
	}
	if p.decoded {
		if err := rows.CheckDecoded(line); err != nil {
			return err
		}
	}
	node, rest, marked, err := p.cutNode(line)
	if err != nil {
		return err
	}
	before := p.edges
	if err := p.addTargets(node, rest); err != nil {
		return err
	}
	switch linked := p.edges > before; {
	case len(node) == 0 && linked:
		return rows.Fault("fill it in", "%s has no node before its targets", input.Quote(line))
	case len(node) == 0:
		p.skipped++
		return nil
	case linked && p.mark != "" && !marked:
		return rows.Fault(`write each line alike; if this one is a title, start it with "# "`, "%s has no %q after its node", input.Quote(line), p.mark)
	case !linked:
		p.addLone(node)
	}
	return p.checkName(node)
}

func (p *parser) addTargets(node, list []byte) (err error) {
	source := rows.ParseID(node)
	for len(list) > 0 {
		if source >= 0 {
			list = p.addIntegers(source, list)
		}
		var target []byte
		if target, list, err = p.cutName(list); err != nil {
			return err
		}
		if len(target) == 0 {
			continue
		}
		if id := rows.ParseID(target); source >= 0 && id >= 0 {
			p.addIDs(source, id)
			continue
		}
		if err := p.checkName(target); err != nil {
			return err
		}
		p.edges++
		p.batch.Add(node, target)
	}
	return nil
}

// addIntegers is the fast path. It takes plain ids from list, and returns the rest.
func (p *parser) addIntegers(source int64, list []byte) []byte {
	for {
		list = p.skipPadding(list)
		id, size := rows.LeadingID(list)
		if size == 0 || size < len(list) && !p.isGap(list[size]) {
			return list
		}
		p.addIDs(source, id)
		list = list[min(size+1, len(list)):]
	}
}

// checkName refuses integers that are parted in another way than the first ones.
func (p *parser) checkName(name []byte) error {
	if !p.numbered || rows.IsInteger(name) {
		return nil
	}
	if len(bytes.Trim(name, "0123456789 \t,;:[](){}")) == 0 {
		return rows.Fault("part all targets alike, with no weights or brackets; to take it as a name, give --delimiter",
			"%s would be the name of one node, among nodes that are integers", input.Quote(name))
	}
	if p.oddName == nil || bytes.Compare(name, p.oddName) < 0 {
		p.oddName = bytes.Clone(name)
	}
	return nil
}

func (p *parser) addIDs(source, target int64) {
	p.edges++
	if p.ends = append(p.ends, source, target); len(p.ends) >= batchIDs {
		p.flush()
	}
}

func (p *parser) addLone(node []byte) {
	if id := rows.ParseID(node); id >= 0 {
		p.lone = append(p.lone, id)
	} else {
		p.batch.AddNode(node)
	}
}

func (p *parser) flush() {
	p.batch.AddIDs(p.ends, nil)
	p.batch.AddNodeIDs(p.lone)
	p.ends, p.lone = p.ends[:0], p.lone[:0]
}
