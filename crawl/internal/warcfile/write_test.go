package warcfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/rondo/rondo/crawl/internal/header"
)

func record(name, block string) string { return recordOfLength(name, block, len(block)) }

func recordOfLength(name, block string, length int) string {
	return fmt.Sprintf("WARC/1.1\r\nWARC-Record-ID: %s\r\nWARC-Type: resource\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", name, length, block)
}

var compressors = map[int]*gzip.Writer{}

// packed makes a member of each text.
func packed(level int, texts ...string) string {
	var out bytes.Buffer
	if compressors[level] == nil {
		compressors[level], _ = gzip.NewWriterLevel(nil, level)
	}
	for _, text := range texts {
		z := compressors[level]
		z.Reset(&out)
		if _, err := io.WriteString(z, text); errors.Join(err, z.Close()) != nil {
			panic(err)
		}
	}
	return out.String()
}

func gzipped(texts ...string) string { return packed(gzip.BestSpeed, texts...) }
func stored(texts ...string) string  { return packed(gzip.NoCompression, texts...) }

func noise(size int) string {
	out := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(out)
	return string(out)
}

func flipped(text string, at int) string { return text[:at] + string([]byte{^text[at]}) + text[at+1:] }

// A log has the name of each sound record, and "!" for damage.
type log struct {
	name, block    string
	events, blocks []string
	places, faults []string
}

func (l *log) Read(fields header.Fields, block io.Reader) {
	start, _ := io.ReadAll(io.LimitReader(block, 100))
	l.name, l.block = fields.Get("warc-record-id"), string(start)
}

func (l *log) Sound(at Place) error {
	l.events, l.blocks, l.places = append(l.events, l.name), append(l.blocks, l.block), append(l.places, at.String())
	return nil
}

func (l *log) Damaged(at Place, fault error) error {
	l.events, l.faults = append(l.events, "!"), append(l.faults, fmt.Sprint(at, ": ", fault))
	return nil
}

func (l *log) String() string { return strings.Join(l.events, " ") }

var walker Walker // shared, to show that nothing is left over from a walk

func walkFile(file string, cuts ...int64) (*log, error) {
	l, from, size := new(log), int64(0), int64(len(file))
	for _, to := range append(cuts, size) {
		if err := walker.File(strings.NewReader(file), size, from, to, l); err != nil {
			return l, err
		}
		from = to
	}
	return l, nil
}

func walkStream(file string) (*log, error) {
	l := new(log)
	return l, walker.Stream(strings.NewReader(file), l)
}
