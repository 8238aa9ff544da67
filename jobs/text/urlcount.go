package text

import (
	"context"
	"fmt"
	"strings"

	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/iterate"
)

// RequestsWithoutURL is [URLCount]'s counter of the requests that name none,
// such as a connection that timed out, or TLS spoken to a plain port.
const RequestsWithoutURL = "requests_without_url"

// URLCount returns each URL in Apache or nginx access logs, as it is written
// there, and the number of its requests, in byte order. A line that is neither
// blank nor in the common or combined format is a bad record.
func URLCount(ctx context.Context, lines Lines, on iterate.Executor) (*iterate.Pairs[string, int64], error) {
	return counting("urlcount", func(_, line string, out *iterate.Emitter[string, int64]) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		request, ok := requestIn(line)
		if !ok {
			return fmt.Errorf(`%s is not one line of an access log, which has [TIME] and then "REQUEST" STATUS`, input.Quote(line))
		}
		if url := urlIn(request); url != "" {
			out.Emit(url, 1)
		} else {
			out.Count(RequestsWithoutURL, 1)
		}
		return nil
	}).Run(ctx, lines, on)
}

// requestIn finds the first quoted field that follows a [time] and is followed
// by a status. Both servers escape the quotes that clients send, with a backslash.
// A line with two, whose line end was lost, is refused.
func requestIn(line string) (request string, ok bool) {
	opening := strings.IndexByte(line, '[')
	for at := 0; opening >= 0; {
		start := quoteFrom(line, at) + 1
		end := quoteFrom(line, start)
		if end >= len(line) {
			break
		}
		switch at = end + 1; {
		case !startsWithStatus(line[at:]):
		case ok && strings.HasSuffix(line[:start], `] "`):
			return "", false
		case !ok && opening < start && strings.Contains(line[opening:start], "]"):
			request, ok = line[start:end], true
		}
	}
	return request, ok
}

// quoteFrom returns the place of the next quote that is not escaped, or the line's length.
func quoteFrom(line string, at int) int {
	for ; at < len(line) && line[at] != '"'; at++ {
		if line[at] == '\\' {
			at++
		}
	}
	return min(at, len(line))
}

func startsWithStatus(text string) bool {
	status := strings.TrimLeft(text, " \t")
	after := strings.TrimLeft(status, "0123456789")
	return len(status) < len(text) && len(status)-len(after) == 3 && (after == "" || isSpace(after[0]))
}

// urlIn reads "METHOD URL HTTP/1.1". HTTP/0.9 has no version, and careless
// clients leave spaces in the URL.
func urlIn(request string) string {
	method, url, _ := strings.Cut(request, " ")
	if method == "" || strings.ContainsFunc(method, func(c rune) bool { return (c < 'A' || c > 'Z') && (c < 'a' || c > 'z') && c != '-' && c != '_' }) {
		return ""
	}
	if version := strings.LastIndex(" "+url, " HTTP/"); version >= 0 {
		return strings.Trim(url[:version], " ")
	}
	if url = strings.Trim(url, " "); strings.HasPrefix(url, "/") {
		return url
	}
	return ""
}
