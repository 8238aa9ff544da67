package main

import (
	"context"
	"fmt"
	"path/filepath"
)

const startSeeds = 20

// A pointSet is a public set, and the inertia that each seed's default start led to.
type pointSet struct {
	Name  string    `json:"name"`
	K     int       `json:"k"`
	Peer  []float64 `json:"scikit_learn"`
	Rondo []float64 `json:"rondo"`

	skipLines, columns int
}

func pointSets() []*pointSet {
	return []*pointSet{
		{Name: "kmeans_data.txt", K: 2, columns: 3},
		{Name: "iris.csv", K: 3, columns: 4, skipLines: 1},
		{Name: "digits.csv.gz", K: 10, columns: 64},
		{Name: "s1.txt", K: 15, columns: 2},
		{Name: "s3.txt", K: 15, columns: 2},
		{Name: "a3.txt", K: 50, columns: 2},
		{Name: "birch2.txt.gz", K: 100, columns: 2},
		{Name: "dim032.txt", K: 16, columns: 32},
	}
}

func (s *pointSet) compareStarts(ctx context.Context, w *workspace) error {
	data, err := publicData()
	if err != nil {
		return err
	}
	note("default starts on %s", s.Name)
	points := filepath.Join(w.scratch, "set.npy")
	if _, err := w.runScript(ctx, nil, "convert", filepath.Join(data, "points", s.Name), s.skipLines, s.columns, points); err != nil {
		return err
	}
	for seed := range startSeeds {
		run, err := w.runKMeans(ctx, points, "-k", fmt.Sprint(s.K), "--seed", fmt.Sprint(seed))
		if err != nil {
			return err
		}
		s.Rondo = append(s.Rondo, run.Inertia)
	}
	_, err = w.runScript(ctx, &s.Peer, "starts", points, s.K, startSeeds)
	return err
}
