package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/storedir"
	"github.com/rondo/rondo/internal/tile"
)

const (
	formatVersion = 1

	partitionsInFile = 64

	maxManifestBytes = 64 << 20 // the checksums of over 10 TB
)

// An envelope is the part of the manifest that every version keeps.
type envelope struct {
	Format   string          `json:"format"`
	Version  int             `json:"version"`
	Checksum uint32          `json:"crc32c"` // of Graph without its white space
	Graph    json.RawMessage `json:"graph"`
}

type manifest struct {
	Nodes    int               `json:"nodes"`
	Edges    int64             `json:"edges"`
	Weighted bool              `json:"weighted"`
	Rules    rules             `json:"rules"`
	ReadWith map[string]string `json:"read_with,omitempty"`

	Names          nameForm `json:"names"`
	FirstID        int64    `json:"first_id,omitempty"`
	PartitionShift uint     `json:"partition_shift"`
	PackedSlots    bool     `json:"packed_slots"`

	LostWeights bool         `json:"lost_weights,omitempty"`
	Columns     []nodeColumn `json:"columns,omitempty"`

	Files map[string]fileSums `json:"files"`
}

type rules struct {
	Undirected      bool `json:"undirected"`
	Reverse         bool `json:"reverse"`
	MergeDuplicates bool `json:"merge_duplicates"`
	DropSelfLoops   bool `json:"drop_self_loops"`
}

// A nameForm says how the names are kept.
type nameForm string

const (
	idRange     nameForm = "range"
	idList      nameForm = "ids"
	integerText nameForm = "integer-text"
	anyText     nameForm = "text"
)

// fileSums has a checksum for each chunk, so that threads can share the checking.
type fileSums struct {
	Bytes     int64    `json:"bytes"`
	Checksums []uint32 `json:"crc32c"`
}

const chunkBytes = 4 << 20

func checksum(sum uint32, data []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), data)
}

// Write sums the next bytes of the file.
func (f *fileSums) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if f.Bytes%chunkBytes == 0 {
			f.Checksums = append(f.Checksums, 0)
		}
		n, last := min(len(rest), int(chunkBytes-f.Bytes%chunkBytes)), &f.Checksums[len(f.Checksums)-1]
		*last = checksum(*last, rest[:n])
		f.Bytes, rest = f.Bytes+int64(n), rest[n:]
	}
	return len(data), nil
}

// parts yields each part file's name, and its range of partitions.
func parts(shape tile.Shape) func(yield func(name string, partitions [2]int) bool) {
	return func(yield func(string, [2]int) bool) {
		for first := 0; first < shape.Partitions(); first += partitionsInFile {
			name := fmt.Sprintf(storedir.PartFormat, first/partitionsInFile)
			if !yield(name, [2]int{first, min(first+partitionsInFile, shape.Partitions())}) {
				return
			}
		}
	}
}

func (m *manifest) encode(w io.Writer) error {
	body, err := json.Marshal(m)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(envelope{storedir.FormatName, formatVersion, checksum(0, body), body})
}

func readManifest(ctx context.Context, dir string) (*manifest, error) {
	file, err := files.Of(ctx).Open(ctx, files.Join(dir, storedir.Manifest))
	if err != nil {
		return nil, damage(dir, storedir.Manifest, err)
	}
	defer file.Close()
	m, err := decodeManifest(io.LimitReader(file, maxManifestBytes))
	if errors.Is(err, ErrVersion) {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return m, damage(dir, storedir.Manifest, err)
}

func decodeManifest(r io.Reader) (*manifest, error) {
	var e envelope
	var body bytes.Buffer
	text, err := io.ReadAll(r)
	if err == nil {
		err = json.Unmarshal(text, &e)
	}
	switch {
	case err != nil:
		return nil, err
	case e.Format != storedir.FormatName || e.Version < 1:
		return nil, errors.New("it is not the manifest of a Rondo store")
	case e.Version > formatVersion:
		return nil, fmt.Errorf("%w: it has the format version %d, and this Rondo reads up to %d; upgrade Rondo", ErrVersion, e.Version, formatVersion)
	case json.Compact(&body, e.Graph) != nil || checksum(0, body.Bytes()) != e.Checksum:
		return nil, errChecksum
	}
	m := new(manifest)
	if err := json.Unmarshal(e.Graph, m); err != nil {
		return nil, err
	}
	if m.Nodes < 0 || m.Nodes > graph.MaxNodes || m.PartitionShift != tile.ShapeOf(m.Nodes).Shift {
		return nil, errors.New("its node count and its partitions do not agree")
	}
	return m, nil
}
