package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	"github.com/cockroachdb/pebble/v2"

	pagetable "github.com/rondo/rondo/crawl/table"
)

const timedReads = 50_000

// timeReads gets the titles of random pages: from the table, and then by their whole keys from Pebble, with a cache as large.
func (r *tableResults) timeReads(ctx context.Context, dir string, pages int) error {
	t, err := pagetable.Open(dir, pagetable.Read)
	if err != nil {
		return err
	}
	random, rows, query := rand.New(rand.NewPCG(1, 1)), make([]string, timedReads), pagetable.Query{Columns: []string{"meta:title"}}
	for i := range rows {
		rows[i] = pagetable.Key(webPage(random.IntN(pages)).String())
	}
	var found []pagetable.Cell
	start := time.Now()
	for i := 0; i < len(rows) && err == nil; i++ {
		var cells []pagetable.Cell
		cells, err = t.Get(ctx, rows[i], query)
		found = append(found, cells...)
	}
	r.Get = append(r.Get, time.Since(start).Seconds()*1e6/timedReads)
	if err = errors.Join(err, t.Close()); err != nil {
		return err
	} else if len(found) < timedReads*9/10 { // the others redirect
		return fmt.Errorf("only %d of %d pages have a title", len(found), timedReads)
	}
	return r.timeBareReads(dir, found)
}

type quietLog struct{ pebble.Logger }

func (quietLog) Infof(string, ...any) {}

func (r *tableResults) timeBareReads(dir string, cells []pagetable.Cell) error {
	db, err := pebble.Open(filepath.Join(dir, "db"), &pebble.Options{ReadOnly: true, CacheSize: 16 << 20, Logger: quietLog{pebble.DefaultLogger}})
	if err != nil {
		return err
	}
	defer db.Close()
	keys := make([][]byte, len(cells))
	for i, c := range cells {
		keys[i] = fmt.Appendf(nil, "m%s\x00%s\x00", c.Row, c.Column)
		for shift := 56; shift >= 0; shift -= 8 {
			keys[i] = append(keys[i], byte((c.Time.UnixMicro()^(1<<63-1))>>shift))
		}
	}
	start := time.Now()
	for i, key := range keys {
		value, held, err := db.Get(key)
		if err != nil || !bytes.Equal(value[1:], cells[i].Value) {
			return fmt.Errorf("a bare read of %q gives %q (%w)", key, value, err)
		}
		held.Close()
	}
	r.BareRead = append(r.BareRead, time.Since(start).Seconds()*1e6/float64(len(keys)))
	return nil
}
