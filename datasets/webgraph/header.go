package webgraph

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rondo/rondo/graph"
)

// Remedies, which end the error messages.
const (
	restoreProperties = "restore the .properties file that came with the graph"
	fetchBoth         = "fetch the .graph file again, with the .properties file that belongs to it"
	recompress        = "use WebGraph to store the graph as a BVGraph with the default settings"
)

// A header is what the properties say about the bits of the graph file.
type header struct {
	nodes, arcs int64
	window      int64 // how far back a list may look for one to copy from; 0 for never
	minInterval int64 // the shortest run of ids that is stored as one; 0 for none
	codes       codes
}

// codes holds the code for each part of a list.
type codes struct {
	degree, reference, blockCount, block, interval, residual code
}

// parseHeader reads the text of a properties file, and checks its claims
// against the size of the graph file.
func parseHeader(text string, graphBytes int64) (header, error) {
	properties, err := parseProperties(text)
	if err != nil {
		return header{}, err
	}
	p := headerParser{properties: properties}
	p.checkFormat()
	h := header{
		nodes:       p.integer("nodes", 0, math.MaxInt64),
		arcs:        p.integer("arcs", 0, math.MaxInt64),
		window:      p.integer("windowsize", 0, math.MaxInt32),
		minInterval: p.integer("minintervallength", 0, math.MaxInt32),
		codes:       p.codes(),
	}
	p.checkSize(h, graphBytes)
	return h, p.err
}

// A headerParser keeps the first fault that it finds.
type headerParser struct {
	properties map[string]property
	err        error
}

func (p *headerParser) has(key string) bool {
	_, ok := p.properties[key]
	return ok
}

func (p *headerParser) required(key string) string {
	if !p.has(key) && p.err == nil {
		p.err = fmt.Errorf("no line sets %s; %s", key, restoreProperties)
	}
	return p.properties[key].value
}

func (p *headerParser) refuse(key, fault, remedy string) {
	if entry := p.properties[key]; p.err == nil {
		p.err = fmt.Errorf("line %d: %s is %.200q, %s; %s", entry.line, key, entry.value, fault, remedy)
	}
}

func (p *headerParser) integer(key string, least, most int64) int64 {
	n, err := strconv.ParseInt(p.required(key), 10, 64)
	if err != nil || n < least || n > most {
		p.refuse(key, fmt.Sprintf("not a whole number from %d to %d", least, most), restoreProperties)
		return least
	}
	return n
}

func (p *headerParser) checkFormat() {
	// Some files hold the class as Java prints it, after the word "class".
	class := strings.TrimPrefix(p.required("graphclass"), "class ")
	if class != "it.unimi.dsi.webgraph.BVGraph" && class != "it.unimi.dsi.big.webgraph.BVGraph" {
		p.refuse("graphclass", "but only BVGraph is supported", recompress)
	}
	// Version 1 is webgraph-rs's. It adds only what the other keys name.
	if p.integer("version", 0, math.MaxInt32) > 1 {
		p.refuse("version", "but only versions 0 and 1 are supported", recompress)
	}
	if p.has("endianness") && p.required("endianness") != "big" {
		p.refuse("endianness", "but only big-endian files are supported", recompress)
	}
}

func (p *headerParser) checkSize(h header, graphBytes int64) {
	tooSmall := fmt.Sprintf("more than a .graph file of %d bytes can hold", graphBytes)
	switch {
	case h.nodes > graph.MaxNodes:
		p.refuse("nodes", fmt.Sprintf("above the limit of %d", graph.MaxNodes), "use a part of the graph, or its host graph")
	case h.nodes > 8*graphBytes: // even an empty list takes a bit
		p.refuse("nodes", tooSmall, fetchBoth)
	case h.arcs > h.nodes*h.nodes:
		p.refuse("arcs", fmt.Sprintf("more than %d nodes can have", h.nodes), restoreProperties)
	case h.window == 0 && h.minInterval == 0 && h.arcs > 8*graphBytes: // and here so does an arc
		p.refuse("arcs", tooSmall, fetchBoth)
	}
}

// codes reads compressionflags, a list such as "OUTDEGREES_DELTA | RESIDUALS_GAMMA".
func (p *headerParser) codes() codes {
	const key = "compressionflags"
	zeta := code(3)
	if p.has("zetak") {
		zeta = code(p.integer("zetak", 1, maxNumberBits))
	}
	c := codes{degree: gamma, reference: unary, block: gamma, interval: gamma, residual: zeta}
	parts := map[string]*code{
		"OUTDEGREES": &c.degree, "REFERENCES": &c.reference, "BLOCK_COUNT": &c.blockCount,
		"BLOCKS": &c.block, "INTERVALS": &c.interval, "RESIDUALS": &c.residual,
	}
	for flag := range strings.SplitSeq(p.properties[key].value, "|") {
		flag = strings.Trim(flag, blanks)
		if flag == "" || strings.HasPrefix(flag, "OFFSETS_") {
			continue
		}
		cut := strings.LastIndexByte(flag, '_')
		part := parts[flag[:max(cut, 0)]]
		named, ok := codeByName(flag[cut+1:], zeta)
		if part == nil || !ok {
			p.refuse(key, fmt.Sprintf("but %.60q is not supported (the codes UNARY, GAMMA, DELTA and ZETA are)", flag), recompress)
			break
		}
		*part = named
	}
	// webgraph-rs, which alone writes the endianness key, counts blocks in the
	// code of the blocks. The Java libraries have a flag for that, or use gamma.
	if p.has("endianness") {
		c.blockCount = cmp.Or(c.blockCount, c.block)
	}
	c.blockCount = cmp.Or(c.blockCount, gamma)
	return c
}

func codeByName(name string, zeta code) (c code, ok bool) {
	switch name {
	case "UNARY":
		return unary, true
	case "GAMMA":
		return gamma, true
	case "DELTA":
		return delta, true
	case "ZETA":
		return zeta, true
	}
	digits, isZeta := strings.CutPrefix(name, "ZETA")
	k, err := strconv.Atoi(digits)
	return code(k), isZeta && err == nil && k >= 1 && k <= maxNumberBits
}
