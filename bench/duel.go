package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"

	"github.com/rondo/rondo/internal/process"
)

// A duel is between Rondo and a peer, which must write the same bytes.
type duel struct {
	PeerCommand  []string `json:"peer_command"`
	RondoCommand []string `json:"rondo_command"`
	Peer         []cost   `json:"peer"`
	Rondo        []cost   `json:"rondo"`
}

func (d *duel) measureOnce(ctx context.Context, scratch, input string) error {
	if _, err := warm(input); err != nil {
		return err
	}
	peer, want, err := runAndHash(ctx, scratch, d.PeerCommand)
	if err != nil {
		return err
	}
	rondo, got, err := runAndHash(ctx, scratch, d.RondoCommand)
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

// runAndHash sends a command's standard output to a new file, which no program
// syncs. Removing it keeps its write-back out of the next run.
func runAndHash(ctx context.Context, scratch string, command []string) (spent cost, digest string, err error) {
	file, err := os.CreateTemp(scratch, "output-")
	if err != nil {
		return cost{}, "", err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	result, err := process.RunInto(ctx, file, []string{"LC_ALL=C"}, command[0], command[1:]...)
	if err != nil {
		return cost{}, "", err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return cost{}, "", err
	}
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	return cost(result.Cost), fmt.Sprintf("%d bytes with the SHA-256 %x", size, hash.Sum(nil)), err
}
