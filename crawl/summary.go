package crawl

import (
	"fmt"
	"strings"

	"github.com/rondo/rondo/datasets"
)

// A Summary says what was made of a crawl.
type Summary struct {
	Files []datasets.File `json:"-"`
	// Records are those of the inputs, and Links those of the pages that were used.
	Records Account `json:"records"`
	Links   Account `json:"links"`
	// Redirects and Canonicals count the URLs that were merged into another,
	// and Loops those that were not because they lead back to themselves.
	Redirects  int64    `json:"redirects_followed"`
	Canonicals int64    `json:"canonicals_followed"`
	Loops      int64    `json:"urls_in_loops"`
	Warnings   []string `json:"-"`
}

// An Account says what became of each of Total things, by reason. Reasons that
// never applied are absent.
type Account struct {
	Total   int64            `json:"total"`
	Used    map[string]int64 `json:"used"`
	LeftOut map[string]int64 `json:"left_out"`
}

// The jobs' counters, whose names say where they belong in a Summary.
const (
	allRecords      = "records"
	usedPage        = "records used: pages"
	usedRedirect    = "records used: redirects"
	usedOther       = "records used: other_responses"
	notACapture     = "records left out: not_responses"
	resource        = "records left out: html_without_response"
	tooLarge        = "records left out: too_large"
	badURL          = "records left out: bad_url"
	withoutOriginal = "records left out: revisits_without_original"
	superseded      = "records left out: superseded"
	damaged         = "records left out: damaged"

	allLinks     = "links"
	usedLink     = "links used: ranked"
	evaporated   = "links used: evaporated"
	notHyperlink = "links left out: not_hyperlinks"
	notHTTP      = "links left out: not_http"
	badTarget    = "links left out: bad_url"
	notFollowed  = "links left out: nofollow"
	external     = "links left out: external"
	selfLink     = "links left out: self"
	repeated     = "links left out: repeated"
	// A host graph does not tell the last two apart.
	selfOrRepeated = "links left out: self_or_repeated"
)

func accountOf(kind string, counters map[string]int64) Account {
	a := Account{Total: counters[kind], Used: map[string]int64{}, LeftOut: map[string]int64{}}
	for name, n := range counters {
		if reason, found := strings.CutPrefix(name, kind+" used: "); found && n > 0 {
			a.Used[reason] = n
		} else if reason, found := strings.CutPrefix(name, kind+" left out: "); found && n > 0 {
			a.LeftOut[reason] = n
		}
	}
	return a
}

// account fills in the counts, and warns of losses that nobody asked for.
func (s *Summary) account(counters map[string]int64) {
	s.Records, s.Links = accountOf(allRecords, counters), accountOf(allLinks, counters)
	if s.warnOfSkipped(counters); counters[usedPage] == 0 && counters[usedLink] == 0 {
		s.Warnings = append(s.Warnings, "the crawl has no page: only HTML with a 2xx status counts")
	}
}

func (s *Summary) warnOfSkipped(counters map[string]int64) {
	for _, loss := range [][2]string{
		{withoutOriginal, "revisits whose original is not among the inputs"},
		{tooLarge, "pages that are past the limits on size"},
		{badURL, "responses whose URL is not a valid http or https one"},
		{resource, "pages stored as resource records, without their response"},
	} {
		if n := counters[loss[0]]; n > 0 {
			s.Warnings = append(s.Warnings, fmt.Sprintf("skipped %s: %d", loss[1], n))
		}
	}
}
