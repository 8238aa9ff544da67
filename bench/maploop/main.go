// Maploop counts the words of a file as a Go programmer would without a
// framework: in one loop over a map, all in memory. It is the peer of rondo
// wordcount, and writes the same bytes.
package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
)

const blockBytes = 1 << 20

var isSpace = [256]bool{' ': true, '\t': true, '\n': true, '\v': true, '\f': true, '\r': true}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: maploop FILE")
		os.Exit(2)
	}
	if err := run(os.Stdout, os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "maploop:", err)
		os.Exit(1)
	}
}

func run(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	t := tally{places: map[string]int{}}
	blocks := bufio.NewScanner(file)
	blocks.Buffer(make([]byte, blockBytes), math.MaxInt)
	blocks.Split(wholeWords)
	for blocks.Scan() {
		t.add(blocks.Bytes())
	}
	if err := blocks.Err(); err != nil {
		return err
	}
	return writeSorted(w, t.entries)
}

// wholeWords takes all that has been read, but for a word that may go on.
func wholeWords(data []byte, atEOF bool) (advance int, block []byte, err error) {
	end := len(data)
	for !atEOF && end > 0 && !isSpace[data[end-1]] {
		end--
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

type entry struct {
	word  string
	count int64
}

// A tally keeps its counts outside the map, because m[string(b)]++ copies the
// key each time and a lookup does not.
type tally struct {
	places  map[string]int
	entries []entry
}

func (t *tally) add(block []byte) {
	for end := 0; end < len(block); end++ {
		start := end
		for end < len(block) && !isSpace[block[end]] {
			end++
		}
		if start == end {
			continue
		}
		if place, seen := t.places[string(block[start:end])]; seen {
			t.entries[place].count++
			continue
		}
		word := string(block[start:end])
		t.places[word] = len(t.entries)
		t.entries = append(t.entries, entry{word, 1})
	}
}

func writeSorted(w io.Writer, entries []entry) error {
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.word, b.word) })
	out := bufio.NewWriterSize(w, blockBytes)
	if _, err := out.WriteString("word\tcount\n"); err != nil {
		return err
	}
	for _, e := range entries {
		line := append(append(out.AvailableBuffer(), e.word...), '\t')
		if _, err := out.Write(append(strconv.AppendInt(line, e.count, 10), '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
