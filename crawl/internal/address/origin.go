package address

import (
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

const (
	// maxAuthorityBytes bounds the library's quadratic work on users and on
	// international hosts. DNS allows a name of 253 bytes.
	maxAuthorityBytes = 1 << 10

	maxCacheBytes   = 512 << 10
	cacheEntryBytes = 128 // the map's own share, with room to grow
)

// isPlainHost reports whether a browser leaves an authority as it is: a name in
// lower case that is not Punycode and cannot be taken for an IP address.
func isPlainHost(host string) bool {
	if len(host) > maxAuthorityBytes || oddInHost.index(host) < len(host) || strings.Contains(host, "xn--") {
		return false
	}
	lastLabel := host[strings.LastIndexByte(host, '.')+1:]
	return lastLabel != "" && isLetter(lastLabel[0])
}

// parseOrigin spells "scheme://authority" as a browser does.
func parseOrigin(raw string) (string, error) {
	if len(raw) > len("https://")+maxAuthorityBytes {
		return "", ErrTooLong
	}
	// The slash keeps white space at the end of the host from being trimmed.
	parsed, err := whatwg.Parse(raw + "/")
	if err != nil || parsed.Hostname() == "" {
		return "", ErrInvalid
	}
	return strings.TrimSuffix(parsed.Href(true), "/"), nil
}

// An originCache remembers what parseOrigin said, and starts again when it is full.
type originCache struct {
	answers map[string]originAnswer
	bytes   int
}

type originAnswer struct {
	origin string
	err    error
}

func (c *originCache) parse(raw []byte) (string, error) {
	answer, known := c.answers[string(raw)]
	if known {
		return answer.origin, answer.err
	}
	key := string(raw)
	answer.origin, answer.err = parseOrigin(key)
	if c.answers == nil || c.bytes > maxCacheBytes {
		*c = originCache{answers: map[string]originAnswer{}}
	}
	c.answers[key] = answer
	c.bytes += cacheEntryBytes + len(key) + len(answer.origin)
	return answer.origin, answer.err
}
