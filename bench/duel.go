package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"

	"github.com/rondo/rondo/internal/process"
)

// A duel is between Rondo and a peer.
type duel struct {
	PeerCommand  []string `json:"peer_command"`
	RondoCommand []string `json:"rondo_command"`
	Peer         []cost   `json:"peer"`
	Rondo        []cost   `json:"rondo"`
}

// measureOnce asks for the same bytes from both.
func (d *duel) measureOnce(ctx context.Context, scratch, input string) error {
	if _, err := warm(input); err != nil {
		return err
	}
	peer, want, err := runAndRead(ctx, scratch, d.PeerCommand, digest)
	if err != nil {
		return err
	}
	rondo, got, err := runAndRead(ctx, scratch, d.RondoCommand, digest)
	if err != nil {
		return err
	}
	if got != want {
		return fmt.Errorf("the outputs differ:\n%s from %q\n%s from %q", want, d.PeerCommand, got, d.RondoCommand)
	}
	d.Peer, d.Rondo = append(d.Peer, peer), append(d.Rondo, rondo)
	return nil
}

func (d *duel) speedUp() float64 { return wallTime(d.Peer).median / wallTime(d.Rondo).median }

// runAndRead sends a command's standard output to a new file, which no program
// syncs, and reads that once the clock has stopped. Removing it keeps its
// write-back out of the next run.
func runAndRead[T any](ctx context.Context, scratch string, command []string, read func(io.Reader) (T, error)) (spent cost, found T, err error) {
	file, err := os.CreateTemp(scratch, "output-")
	if err != nil {
		return cost{}, found, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	result, err := process.RunInto(ctx, file, []string{"LC_ALL=C"}, command[0], command[1:]...)
	if err != nil {
		return cost{}, found, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return cost{}, found, err
	}
	if found, err = read(file); err != nil {
		return cost{}, found, fmt.Errorf("the output of %q: %w", command, err)
	}
	return cost(result.Cost), found, nil
}

func digest(r io.Reader) (string, error) {
	hash := sha256.New()
	size, err := io.Copy(hash, r)
	return fmt.Sprintf("%d bytes with the SHA-256 %x", size, hash.Sum(nil)), err
}
