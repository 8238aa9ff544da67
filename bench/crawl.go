package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
)

// The targets, of which the first is a ratio of medians.
const (
	leastLinksSpeedUp = 1.5
	linksBudget       = 256 // MiB
)

// A linkMatch is between rondo links, with its default rules, and a peer that has none.
type linkMatch struct {
	WARCBytes  int64   `json:"warc_bytes"`
	PeerLinks  linkSet `json:"peer_links"`
	RondoLinks linkSet `json:"rondo_links"`
	duel
}

// crawlSuite times the extraction of links from a WARC beside a plain program on html.Parse.
func crawlSuite(ctx context.Context, w *workspace) (results, error) {
	warc, err := w.prepareWARC(ctx, warcInput, 0, warcHTMLBytes)
	if err != nil {
		return nil, err
	}
	peer, err := w.program(ctx, "", "bench/treelinks")
	if err != nil {
		return nil, err
	}
	m, threads := new(linkMatch), strconv.Itoa(w.threads)
	m.PeerCommand = []string{peer, "-threads", threads, warc}
	m.RondoCommand = []string{w.rondo, "links", warc, "--threads", threads, "--memory", fmt.Sprint(linksBudget, "MiB"), "--temp", w.scratch}

	note("finding the links that the peer must have")
	if err := m.findPlainLinks(ctx, w.scratch); err != nil {
		return nil, err
	}
	return m, alternate(w.runs, []turn{{"links of " + warcInput, func() error { return m.measureOnce(ctx, w.scratch, warc) }}})
}

// findPlainLinks runs Rondo without the rules that the peer lacks.
func (m *linkMatch) findPlainLinks(ctx context.Context, scratch string) (err error) {
	plain := []string{"--redirects", "ignore", "--canonical", "ignore", "--index-html", "keep", "--nofollow", "follow"}
	_, m.PeerLinks, err = runAndRead(ctx, scratch, slices.Concat(m.RondoCommand, plain), readLinkSet)
	return err
}

func (m *linkMatch) measureOnce(ctx context.Context, scratch, warc string) (err error) {
	if m.WARCBytes, err = warm(warc); err != nil {
		return err
	}
	peer, links, err := runAndRead(ctx, scratch, m.PeerCommand, readLinkSet)
	if err != nil {
		return err
	}
	if links != m.PeerLinks {
		return fmt.Errorf("the peer finds %v, but Rondo without its rules finds %v", links, m.PeerLinks)
	}
	rondo, links, err := runAndRead(ctx, scratch, m.RondoCommand, readLinkSet)
	switch {
	case err != nil:
		return err
	case len(m.Rondo) > 0 && links != m.RondoLinks:
		return fmt.Errorf("one run of Rondo finds %v, and the next %v", m.RondoLinks, links)
	case 2*links.Count < m.PeerLinks.Count || links.Count > m.PeerLinks.Count:
		return fmt.Errorf("the default rules should drop a few of the %d links, but they leave %d", m.PeerLinks.Count, links.Count)
	}
	m.Peer, m.Rondo, m.RondoLinks = append(m.Peer, peer), append(m.Rondo, rondo), links
	return nil
}

func (m *linkMatch) tables() []*table {
	runs := newTable("Input", "MB, gzipped", "Program", "Links", "Whole process, s", "Peak memory, MiB")
	runs.row(warcInput, m.WARCBytes/1e6, "html.Parse", m.PeerLinks.Count, wallTime(m.Peer), peakMemory(m.Peer))
	runs.row(warcInput, m.WARCBytes/1e6, "Rondo", m.RondoLinks.Count, wallTime(m.Rondo), peakMemory(m.Rondo))

	targets, name := newTargets(), fmt.Sprintf("links of %s in %d MiB", warcInput, linksBudget)
	targets.atLeast(name, "html.Parse's time over Rondo's", m.speedUp(), leastLinksSpeedUp)
	if peak := peakMemory(m.Rondo).median; peak > 0 {
		targets.atMost(name, "Rondo's peak memory over its budget", peak/linksBudget, 1)
	}
	return []*table{runs, targets.table}
}
