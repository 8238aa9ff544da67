package table

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/cockroachdb/pebble/v2"
	pebblelog "github.com/cockroachdb/pebble/v2/record"
	"github.com/cockroachdb/pebble/v2/wal"
)

// Pebble takes damage to its manifest, or to the end of its last log, for a write that a crash cut short. It drops
// the changes from there on, and then deletes their files. So incomingDir stays for as long as a write may have
// been cut short, and without that folder both must be whole.

var errBrokenRecord = errors.New("a record is cut, or fails its checksum")

// beginWriting leaves the sign of a writer, and none of an earlier one's files.
func (f folder) beginWriting() error {
	if err := f.MkdirAll(f.path(incomingDir), 0o777); err != nil {
		return err
	}
	return errors.Join(f.sync(f.dir), f.RemoveAll(f.sortedDir()))
}

// endWriting is for a database that has been closed.
func (f folder) endWriting() error {
	if err := f.checkRecords(); errors.Is(err, errBrokenRecord) {
		return nil // an earlier crash left it, and a later change starts a new file
	} else if err != nil {
		return err
	}
	return errors.Join(f.RemoveAll(f.path(incomingDir)), f.sync(f.dir))
}

func (f folder) checkEnding() error {
	if _, err := f.Stat(f.path(incomingDir)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return f.checkRecords()
}

func (f folder) checkRecords() error {
	db, err := pebble.Peek(f.path(databaseDir), f.FS)
	if err != nil || !db.Exists { // Pebble refuses to open what does not
		return err
	}
	file, err := f.Open(db.ManifestFilename)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := readRecords(f.PathBase(db.ManifestFilename), pebblelog.NewReader(file, 0).Next); err != nil {
		return err
	}
	logs, err := wal.Scan(wal.Dir{FS: f.FS, Dirname: f.path(databaseDir)})
	if err != nil || len(logs) == 0 {
		return err
	}
	last := logs[len(logs)-1].OpenForRead()
	defer last.Close()
	return readRecords("the last log", func() (io.Reader, error) {
		record, _, err := last.NextRecord()
		return record, err
	})
}

func readRecords(name string, next func() (io.Reader, error)) error {
	for {
		record, err := next()
		if err == nil {
			_, err = io.Copy(io.Discard, record)
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, pebblelog.ErrInvalidChunk), errors.Is(err, pebblelog.ErrZeroedChunk), errors.Is(err, pebblelog.ErrUnexpectedEOF):
			return fmt.Errorf("in %s, %w", name, errBrokenRecord)
		case err != nil:
			return err
		}
	}
}
