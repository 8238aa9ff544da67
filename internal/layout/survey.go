package layout

import "errors"

var (
	// ErrNoMerge is wrapped by the refusal of the plan Distributed.
	ErrNoMerge = errors.New("the sites' results cannot be merged")
	// ErrDryRun ends a program that has only been asked for its predictions.
	ErrDryRun = errors.New("this is a dry run")
)

// A Kind is a kind of step, as far as plans go.
type Kind int

const (
	// KeyValue is a map, and perhaps a reduce.
	KeyValue Kind = iota
	// Build reads its input on one worker.
	Build
	// Rounds keep partitions on their workers, and exchange messages.
	Rounds
	// Sums are rounds whose partitions exchange only tallies.
	Sums
)

// A Survey is what is known of a step of the program before it runs.
type Survey struct {
	Layout
	Step string
	Kind Kind
	// Direct says that it reads the sites' inputs, and not only what an earlier step has left.
	Direct bool
	// Reduces is for a key/value job. Merges says that each site can do that by itself first,
	// and Folds that this leaves one record for each key.
	Reduces, Merges, Folds bool
	// A partition's tally has TallyBytes, of which UsualTallyBytes are not zero in most rounds.
	TallyBytes, UsualTallyBytes int
	// Home is the site where the step before ended.
	Home int

	// These have an element for each site. Slots is 0 for one that only serves.
	Slots    []int
	Holdings []Holding
}

// A Holding is a site's part of a step's input.
type Holding struct {
	Bytes int64
	// Tasks counts splits or partitions.
	Tasks int
	// Sample is nil if none was taken.
	Sample *Sample
}

// A Sample is what came of reading the start of some input.
type Sample struct {
	// Packed is the share of the input's size that is left after compression.
	Packed float64

	// The map made OutputPacked bytes of Input bytes.
	Input, OutputPacked int64
	// Growth is the power of the input by which the combined output grows: 1 if no key comes twice.
	Growth                   float64
	MapSeconds, MergeSeconds float64
}

// A Choice says where a step runs.
type Choice struct {
	Step string `json:"step"`
	Plan string `json:"plan"`
	// Site runs all that the plan does in one place.
	Site int `json:"-"`
	// Gathers keeps the reducers of the plan Global in that site.
	Gathers     bool                  `json:"-"`
	Reason      string                `json:"reason"`
	Predictions map[string]Prediction `json:"predictions,omitempty"`
}

// A Prediction is a plan's cost.
type Prediction struct {
	Seconds float64 `json:"seconds"`
	// Bytes cross the links, compressed.
	Bytes int64  `json:"bytes"`
	How   string `json:"how"`
}

// A Chooser returns no choice if it first needs the survey's samples and missing rates, unless it has been measured.
type Chooser func(s Survey, measured bool) (*Choice, error)

// A Link has the compressed bytes that went one way.
type Link struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Bytes int64  `json:"bytes"`
}
