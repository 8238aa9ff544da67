package contest

import (
	"context"
	"encoding/json"
	"io"
	"math"

	"github.com/rondo/rondo/app"
	"github.com/rondo/rondo/datasets/table"
)

// A Report is all that a contest measured.
type Report struct {
	Threads   int      `json:"threads"`
	Tolerance float64  `json:"tolerance"`
	Results   []Result `json:"results"`
	Skipped   []Skip   `json:"skipped"`
}

// A Result is one program's figures on one graph. docs/bench-command.md explains them.
type Result struct {
	Graph          string   `json:"graph"`
	Program        string   `json:"program"`
	Nodes          int64    `json:"nodes"`
	Edges          int64    `json:"edges"`
	Weighted       bool     `json:"weighted"`
	LoadSeconds    float64  `json:"load_seconds"`
	SolveSeconds   float64  `json:"solve_seconds"`
	Rounds         int      `json:"rounds,omitempty"`
	EdgesPerSecond int64    `json:"edges_per_second"`
	PeakMB         float64  `json:"peak_mb"`
	PeakIsLimit    bool     `json:"peak_is_upper_limit,omitempty"`
	Distance       *float64 `json:"distance,omitempty"`
}

// A Skip says why a peer has no result on a graph.
type Skip struct {
	Graph   string `json:"graph"`
	Program string `json:"program"`
	Reason  string `json:"reason"`
}

func (r *Report) add(graph, program string, result Result) {
	result.Graph, result.Program = graph, program
	if result.SolveSeconds > 0 {
		result.EdgesPerSecond = int64(math.Round(float64(result.Edges) / result.SolveSeconds))
	}
	r.Results = append(r.Results, result)
}

func megabytes(bytes int64) float64 { return math.Round(float64(bytes)/1e5) / 10 }

// WriteJSON writes the report as the call's result.
func (r Report) WriteJSON(ctx context.Context, call *app.Call) error {
	return call.Write(ctx, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	})
}

// WriteTable writes the results as the call's result. The figures that some
// programs lack are null for those.
func (r Report) WriteTable(ctx context.Context, call *app.Call) error {
	for _, result := range r.Results {
		if result.PeakIsLimit {
			call.Warnf("%s: %s needed too little memory to measure, so its peak_mb is an upper limit", result.Graph, result.Program)
		}
	}
	columns := []table.Column{
		{Name: "graph", Kind: table.Text}, {Name: "program", Kind: table.Text},
		{Name: "nodes", Kind: table.Integer}, {Name: "edges", Kind: table.Integer},
		{Name: "load_seconds", Kind: table.Float}, {Name: "solve_seconds", Kind: table.Float},
		{Name: "rounds", Kind: table.Integer, Optional: true}, {Name: "edges_per_second", Kind: table.Integer},
		{Name: "peak_mb", Kind: table.Float}, {Name: "distance", Kind: table.Float, Optional: true},
	}
	return call.WriteTable(ctx, columns, func(rows *table.Rows) error {
		for _, result := range r.Results {
			rows.Text([]byte(result.Graph))
			rows.Text([]byte(result.Program))
			rows.Integer(result.Nodes)
			rows.Integer(result.Edges)
			rows.Float(math.Round(result.LoadSeconds*1e6) / 1e6)
			rows.Float(math.Round(result.SolveSeconds*1e6) / 1e6)
			if result.Rounds > 0 {
				rows.Integer(int64(result.Rounds))
			} else {
				rows.Null()
			}
			rows.Integer(result.EdgesPerSecond)
			rows.Float(result.PeakMB)
			if result.Distance != nil {
				rows.Float(*result.Distance)
			} else {
				rows.Null()
			}
			if err := rows.End(); err != nil {
				return err
			}
		}
		return nil
	})
}
