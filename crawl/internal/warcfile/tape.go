package warcfile

import "bufio"

const bufferBytes = 64 << 10

// A tape buffers a medium. The inflater is given the bufio.Reader itself: it has
// a fast path for that type, and then reads nothing past a member's end.
type tape struct {
	*bufio.Reader
	medium medium
	// The tape has gone back by so much in all, on its way from origin to furthest.
	rewound, origin, furthest int64
}

func (t *tape) load(m medium, bufferBytes int) {
	if t.Reader == nil {
		t.Reader = bufio.NewReaderSize(m, bufferBytes)
	}
	t.Reset(m)
	*t = tape{Reader: t.Reader, medium: m, origin: m.position()}
}

func (t *tape) offset() int64 { return t.medium.position() - int64(t.Buffered()) }

func (t *tape) moveTo(offset int64) {
	if ahead := offset - t.offset(); ahead >= 0 && ahead <= int64(t.Buffered()) {
		t.skip(int(ahead))
		return
	}
	t.medium.moveTo(offset)
	t.Reset(t.medium)
}

// returnTo is moveTo, except that it will not go back without end: a file made
// of false starts would take quadratic time.
func (t *tape) returnTo(offset int64) {
	const grace, passes, leastCost = 4 << 20, 8, 256
	if now := t.offset(); offset < now {
		if t.furthest = max(t.furthest, now); t.rewound > grace+passes*(t.furthest-t.origin) {
			return
		}
		t.rewound += max(now-offset, leastCost)
	}
	t.moveTo(offset)
}

// next returns up to n bytes without using them. The medium keeps any failure.
func (t *tape) next(n int) []byte {
	next, _ := t.Peek(n)
	return next
}

// skip uses up bytes that are in the buffer, which cannot fail.
func (t *tape) skip(n int) { _, _ = t.Discard(n) }

func (t *tape) skipLineEnds() {
	for next := t.next(1); len(next) > 0 && (next[0] == '\r' || next[0] == '\n'); next = t.next(1) {
		t.skip(1)
	}
}

// A quarry is what a search may stop at.
type quarry uint8

const (
	plainRecords quarry = 1 << iota
	gzipMembers
)

// search stops at the next start of its quarry, or at the end.
func (t *tape) search(q quarry) {
	for {
		atEnd := len(t.next(2*markBytes)) < 2*markBytes
		window := t.next(t.Buffered())
		sure := len(window)
		if !atEnd {
			sure -= markBytes
		}
		for i, b := range window[:sure] {
			if b == 'W' && q&plainRecords != 0 && isVersion(window[i:]) || b == gzipMark[0] && q&gzipMembers != 0 && IsGzip(window[i:]) {
				t.skip(i)
				return
			}
		}
		if t.skip(sure); atEnd {
			return
		}
	}
}
