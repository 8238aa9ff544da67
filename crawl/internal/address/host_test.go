package address

import "testing"

func checkAll(t *testing.T, f func(string) string, cases map[string]string) {
	t.Helper()
	for input, want := range cases {
		if got := f(input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestHost(t *testing.T) {
	checkAll(t, Host, map[string]string{
		"http://a.com/x@y:1":        "a.com",
		"HTTP://WWW.BBC.CO.UK:80/x": "www.bbc.co.uk",
		"https://u:p@a.com.:8?x":    "a.com",
		" http://Bücher.de ":        "xn--bcher-kva.de",
		"http://[0::1]:80/":         "[::1]",
		"http://0x7f.1":             "127.0.0.1",
		"http://A B.com/":           "a b.com",
		"ftp://a.com/":              "a.com",
		"mailto:me@a.com":           "",
		"file:///etc":               "",
		"/x":                        "",
		"":                          "",
	})
}

func TestDomain(t *testing.T) {
	checkAll(t, Domain, map[string]string{
		"WWW.BBC.CO.UK":                       "bbc.co.uk",
		"a_b.example.com":                     "example.com",
		"127.0.0.1":                           "127.0.0.1",
		"[::ffff:102:304]":                    "[::ffff:102:304]",
		"localhost":                           "localhost",
		"co.uk":                               "co.uk",
		"a.b.unlisted":                        "b.unlisted",
		"a.example.com.":                      "example.com",
		"x.hedmark.no":                        "hedmark.no",
		"www.食狮.公司.cn":                        "xn--85x722f.xn--55qx5d.cn",
		"a.b.c.kobe.jp":                       "b.c.kobe.jp",
		"www.city.kobe.jp":                    "city.kobe.jp",
		"me.github.io":                        "github.io",
		"a.b.service.gov.uk":                  "service.gov.uk",
		"a.b.compute.amazonaws.com":           "amazonaws.com",
		"x.dualstack.us-east-1.amazonaws.com": "amazonaws.com",
	})
}

func TestWithoutWWW(t *testing.T) {
	checkAll(t, HostWithoutWWW, map[string]string{
		"www.a.com":      "a.com",
		"www.www.a.com":  "a.com",
		"www.www.gov.uk": "www.gov.uk",
		"www.gov.uk":     "www.gov.uk",
		"www.localhost":  "www.localhost",
		"www2.a.com":     "www2.a.com",
		"www.":           "www.",
	})
	checkAll(t, WithoutWWW, map[string]string{
		"https://www.u@www.a.com:8/www.b": "https://www.u@a.com:8/www.b",
		"HTTP://WWW.BBC.CO.UK":            "HTTP://BBC.CO.UK",
		"http://www.gov.uk/":              "http://www.gov.uk/",
		"http://a.com/www.b.com":          "http://a.com/www.b.com",
	})
}

func TestWithoutIndex(t *testing.T) {
	checkAll(t, WithoutIndex, map[string]string{
		"http://a.com/d/index.html?q": "http://a.com/d/?q",
		"http://a.com:8/index.html":   "http://a.com:8/",
		"http://a.com/genindex.html":  "http://a.com/genindex.html",
		"http://a.com/index.html/x":   "http://a.com/index.html/x",
		"http://a.com/?/index.html":   "http://a.com/?/index.html",
		"http://index.html":           "http://index.html",
	})
}
