// Gonumpeer is gonum's side of the peers suite, and behaves as peers.py does.
//
//	gonumpeer EDGES RANKS DAMPING TOLERANCE
package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"strconv"
	"time"

	"github.com/rondo/rondo/internal/gonumrank"
)

// load is the loop that gonum leaves to its users, since it reads no edge lists.
func load(path string) (*gonumrank.Graph, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	g, lines := gonumrank.New(), bufio.NewScanner(file)
	for lines.Scan() {
		left, right, _ := bytes.Cut(lines.Bytes(), []byte{'\t'})
		source, badSource := strconv.ParseInt(string(left), 10, 64)
		target, badTarget := strconv.ParseInt(string(right), 10, 64)
		if err := errors.Join(badSource, badTarget); err != nil {
			return nil, err
		}
		g.SetEdge(source, target, 1)
	}
	return g, lines.Err()
}

func run(edges, out string, damping, tolerance float64) error {
	start := time.Now()
	g, err := load(edges)
	if err != nil {
		return err
	}
	loaded := time.Now()
	ranks := g.PageRank(damping, tolerance)
	fmt.Printf(`{"load_seconds": %g, "solve_seconds": %g}`+"\n", loaded.Sub(start).Seconds(), time.Since(loaded).Seconds())

	var raw []byte
	for node := range int64(len(ranks)) {
		raw = binary.LittleEndian.AppendUint64(raw, math.Float64bits(ranks[node]))
	}
	return os.WriteFile(out, raw, 0o644)
}

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: gonumpeer EDGES RANKS DAMPING TOLERANCE")
	}
	damping, badDamping := strconv.ParseFloat(os.Args[3], 64)
	tolerance, badTolerance := strconv.ParseFloat(os.Args[4], 64)
	err := errors.Join(badDamping, badTolerance)
	if err == nil {
		err = run(os.Args[1], os.Args[2], damping, tolerance)
	}
	if err != nil {
		log.Fatal(err)
	}
}
