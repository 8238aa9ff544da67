package text

import (
	"slices"
	"strings"
	"testing"
)

func FuzzWords(f *testing.F) {
	f.Add(" a\tlonger-than-eight\x01bytes\v\f\r\x00 \x1f!\xa0\x85\xa1\u2003 12345678 1234567 z")
	f.Fuzz(func(t *testing.T, line string) {
		want := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t\n\v\f\r", c) })
		if got := slices.Collect(words(line)); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestURLsInAccessLogs(t *testing.T) {
	const start, notALog = `10.0.0.1 - - [26/Dec/2026:08:00:00 +0000] `, "not a log"
	for line, want := range map[string]string{
		start + `"GET /a?b=1 HTTP/1.1" 200 5`:                                                          "/a?b=1",
		start + `"POST /a HTTP/2.0" 404 - "https://example.org/" "Bot \"x\" [y]"`:                      "/a",
		`example.org:443 ::1 - "" [26/Dec/2026:08:00:00 +0000] "GET /v HTTP/1.0" 200 0`:                "/v",
		`::1 - a "b" [c] [2026-12-26T08:00:00+00:00] "GET /user HTTP/1.0" 401 0`:                       "/user",
		start + `"GET /say\"hi\"\\ HTTP/1.1" 200 5`:                                                    `/say\"hi\"\\`,
		start + `"GET /say\x22 HTTP/1.1" 200 5`:                                                        `/say\x22`,
		start + `"GET /a b HTTP/1.1" 400 5`:                                                            "/a b",
		start + `"GET /old" 200 5`:                                                                     "/old",
		start + `"OPTIONS * HTTP/1.0" 200 5`:                                                           "*",
		start + `"CONNECT example.org:443 HTTP/1.1" 405 5`:                                             "example.org:443",
		start + `"-" 408 0 "-" "-"`:                                                                    "",
		start + `"" 400 0`:                                                                             "",
		start + `"GET HTTP/1.1" 400 0`:                                                                 "",
		start + `"\x16\x03\x01 /\x01" 400 0`:                                                           "",
		start + `"GET / HTTP/1.1" 200 5 "-" "curl" 123 0.1 [upstream] [] 200`:                          "/",
		start + `"GET /1 HTTP/1.1" 200 5` + "\r" + start + `"GET /2 HTTP/1.1" 200 5`:                   notALog,
		start + `"GET /cut HTT`:                                                                        notALog,
		`{"time": "[now]", "request": "GET / HTTP/1.1", "status": 200}`:                                notALog,
		`2026/12/26 08:00:00 [error] 7#7: *1 open() "/x" failed, request: "GET / HTTP/1.1", host: "a"`: notALog,
	} {
		got := notALog
		if request, ok := requestIn(line); ok {
			got = urlIn(request)
		}
		if got != want {
			t.Errorf("%s gave %q, want %q", line, got, want)
		}
	}
}

// A client chooses its user name, its URL and its agent, and must not be able to change what is counted.
func FuzzAccessLog(f *testing.F) {
	f.Add(`] "GET /forged HTTP/1.1" 200 `, `a"b\`, `" 200 "`)
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	f.Fuzz(func(t *testing.T, user, path, agent string) {
		url := "/" + escape(strings.TrimRight(path, " "))
		request, ok := requestIn("::1 - " + escape(user) + ` [now] "GET ` + url + ` HTTP/1.1" 200 5 "-" "` + escape(agent) + `"`)
		if got := urlIn(request); !ok || got != url {
			t.Errorf("got %q, want %q", got, url)
		}
		if request, _ := requestIn(user); !strings.Contains(user, urlIn(request)) {
			t.Errorf("%q gave a URL that it does not hold", user)
		}
	})
}
