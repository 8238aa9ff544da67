package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/rondo/rondo/internal/output"
)

// A renaming returns a distinct new id for each of the ids 0 to nodes-1.
type renaming func(r *rand.Rand, nodes int) []uint64

// spreadIDs keeps the order of the ids, and spreads them below a limit.
func spreadIDs(limit uint64) renaming {
	return func(r *rand.Rand, nodes int) []uint64 {
		ids := make([]uint64, nodes)
		stride := limit / uint64(max(nodes, 1))
		for node := range ids {
			ids[node] = uint64(node)*stride + r.Uint64N(stride)
		}
		return ids
	}
}

// scatteredIDs draws ids below 2^40, which destroys a crawl's locality.
func scatteredIDs(r *rand.Rand, nodes int) []uint64 {
	ids := make([]uint64, 0, nodes)
	taken := make(map[uint64]bool, nodes)
	for len(ids) < nodes {
		if id := r.Uint64N(1 << 40); !taken[id] {
			taken[id] = true
			ids = append(ids, id)
		}
	}
	return ids
}

// writeUntidyInput writes the named copy of web16, whole or not at all.
func writeUntidyInput(ctx context.Context, dir, name string) error {
	rename := map[string]renaming{gappedInput: spreadIDs(1e8), sparseInput: spreadIDs(1e10), scatteredInput: scatteredIDs}[name]
	write := func(w io.Writer, tidy io.Reader) error { return untidy(w, tidy, rename) }
	if name == urlInput {
		write = withURLs
	} else if rename == nil {
		return fmt.Errorf("no untidy copy is called %q", name)
	}
	in, err := os.Open(filepath.Join(dir, webInput))
	if err != nil {
		return err
	}
	defer in.Close()
	if err := output.Write(ctx, filepath.Join(dir, name), func(w io.Writer) error { return write(w, in) }); err != nil {
		return fmt.Errorf("copying %s: %w", in.Name(), err)
	}
	return nil
}

// untidy copies an edge list with its lines shuffled and its nodes renamed.
func untidy(w io.Writer, tidy io.Reader, rename renaming) error {
	edges, nodes, err := readEdges(tidy)
	if err != nil {
		return err
	}
	r := rand.New(rand.NewPCG(1, 0))
	ids := rename(r, nodes)
	r.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })

	out := bufio.NewWriterSize(w, 1<<20)
	for _, edge := range edges {
		source, target := ids[edge[0]], ids[edge[1]]
		line := append(strconv.AppendUint(out.AvailableBuffer(), source, 10), '\t')
		if _, err := out.Write(append(strconv.AppendUint(line, target, 10), '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// withURLs copies an edge list with a URL of 60 bytes for each id. Neighbouring
// ids share a host and a folder, as a crawl's do.
func withURLs(w io.Writer, tidy io.Reader) error {
	edges, nodes, err := readEdges(tidy)
	if err != nil {
		return err
	}
	urls := make([][]byte, nodes)
	for node := range urls {
		urls[node] = fmt.Appendf(nil, "https://www.site%05d.example.org/topic-%02d/page-%07d.html", node/4096, node/64%64, node)
	}
	out := bufio.NewWriterSize(w, 1<<20)
	for _, edge := range edges {
		line := append(append(out.AvailableBuffer(), urls[edge[0]]...), '\t')
		if _, err := out.Write(append(append(line, urls[edge[1]]...), '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// readEdges reads what rondo generate writes. It does without Rondo's readers,
// which are what the copy is there to test.
func readEdges(tidy io.Reader) (edges [][2]uint32, nodes int, err error) {
	lines := bufio.NewScanner(tidy)
	for lines.Scan() {
		left, right, _ := bytes.Cut(lines.Bytes(), []byte{'\t'})
		source, sourceErr := strconv.ParseUint(string(left), 10, 31)
		target, targetErr := strconv.ParseUint(string(right), 10, 31)
		if sourceErr != nil || targetErr != nil {
			return nil, 0, fmt.Errorf("line %d: %.60q is not two ids and a tab; remove the file to have it made again", len(edges)+1, lines.Text())
		}
		edges = append(edges, [2]uint32{uint32(source), uint32(target)})
		nodes = max(nodes, int(source)+1, int(target)+1)
	}
	return edges, nodes, lines.Err()
}
