package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strconv"
)

// An idSet is small for ids that are, as the process that measures must be.
type idSet struct {
	has  []bool
	size int
}

func (s *idSet) add(id int) {
	if id >= len(s.has) {
		s.has = append(s.has, make([]bool, id+1-len(s.has))...)
	}
	if !s.has[id] {
		s.has[id] = true
		s.size++
	}
}

// scanEdges reads what rondo generate writes.
func scanEdges(path string, visit func(source, target int)) error {
	const idBits = 26
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 1<<16), 1<<16)
	for line := 1; lines.Scan(); line++ {
		left, right, _ := bytes.Cut(lines.Bytes(), []byte{'\t'})
		source, badSource := strconv.ParseUint(string(left), 10, idBits)
		target, badTarget := strconv.ParseUint(string(right), 10, idBits)
		if badSource != nil || badTarget != nil {
			return fmt.Errorf("line %d is not two ids below 2^%d with a tab between them", line, idBits)
		}
		visit(int(source), int(target))
	}
	return lines.Err()
}
