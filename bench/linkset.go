package main

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// A linkSet stands for pairs of a source and a target, whatever their order.
type linkSet struct {
	Count int64  `json:"count"`
	Sum   uint64 `json:"sum_of_hashes,string"`
}

func (s linkSet) String() string { return fmt.Sprintf("%d links with the hash %016x", s.Count, s.Sum) }

// readLinkSet takes TSV with some links. It counts a repeated pair twice.
func readLinkSet(tsv io.Reader) (set linkSet, err error) {
	lines := bufio.NewScanner(tsv)
	lines.Buffer(nil, mib)
	if lines.Scan() && !bytes.HasPrefix(lines.Bytes(), []byte("source\ttarget\t")) {
		return set, fmt.Errorf("%.80q is not the header of links", lines.Bytes())
	}
	for lines.Scan() {
		source, rest, _ := bytes.Cut(lines.Bytes(), []byte{'\t'})
		target, _, hasMore := bytes.Cut(rest, []byte{'\t'})
		if !hasMore {
			return set, fmt.Errorf("%.80q is not a link", lines.Bytes())
		}
		hash := sha256.Sum256(lines.Bytes()[:len(source)+1+len(target)])
		set.Count++
		set.Sum += binary.LittleEndian.Uint64(hash[:])
	}
	if set.Count == 0 {
		return set, cmp.Or(lines.Err(), errors.New("there are no links"))
	}
	return set, lines.Err()
}
