package page

import (
	"reflect"
	"strings"
	"testing"
)

// summary has each link as href=anchor, with a "!" in front if it is nofollow.
func summary(links []Link) string {
	var parts []string
	for _, link := range links {
		part := link.Href + "=" + link.Anchor
		if link.NoFollow {
			part = "!" + part
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "|")
}

func checkLinks(t *testing.T, cases map[string]string) {
	t.Helper()
	var p Parser
	for doc, want := range cases {
		if got := summary(p.Parse([]byte(doc), "").Links); got != want {
			t.Errorf("%.200q: got %q, want %q", doc, got, want)
		}
	}
}

func TestWhichLinksCount(t *testing.T) {
	cases := map[string]string{
		`<a href="x">1</a><a name=y>2</a><A HREF>3</A><area href=z alt=4>`: "x=1|=3|z=4",
		`<noscript><a href=x>1</a></noscript>`:                             "x=1",
		`<template><template></template><a href=n></template><a href=x>`:   "x=",
		`<!-- <a href=n> --!><a href=x><!--><a href=y><!--!><a href=n>`:    "x=|y=",
		`<script><!--<script></script><a href=n></script><a href=x>`:       "x=",
		`<plaintext></plaintext><a href=n>`:                                "",
		`<p title="<a href=n>"><a href=x><a href="n`:                       "x=",
		`<a href=x href=n rel="External UGC" rel=n>`:                       "!x=",
		`<a href=x rel=sponsored><a href=y rel=nofollowing>`:               "!x=|y=",
		`<a href=x rel="ugc,nofollow"><a href=y rel="nofollow, noopener">`: "!x=|!y=",

		`<svg><style><a href=x>1</a></style></svg>`:              "x=1",
		`<svg><script/></svg><a href=x>`:                         "x=",
		`<svg><foreignObject><style><a href=n>`:                  "",
		`<svg><![CDATA[><a href=n>]]></svg><![CDATA[><a href=x>`: "x=",
		`<div><svg></div><style><a href=n>`:                      "",
		`<b><div><svg></b><style><a href=n>`:                     "",
		`<svg></p><style><a href=n>`:                             "",
		`<svg><desc><template><a href=n></template><a href=x>`:   "x=",
		`<math><template><a href=x>`:                             "x=",

		`<frameset><noframes><a href=n></noframes></frameset><a href=n>`: "",
		`<a href=n></a><frameset>`:                                       "",
		`<a href=x>1</a><frameset><a href=y>`:                            "x=1|y=",
	}
	for name := range strings.FieldsSeq("script style textarea title xmp iframe noembed noframes") {
		cases["<"+name+"/></"+name+"x><a href=n></"+strings.ToUpper(name)+" ><a href=x>"] = "x="
	}
	checkLinks(t, cases)
}

func TestReferencesAndNULs(t *testing.T) {
	checkLinks(t, map[string]string{
		`<a href="?a&amp;b&copy=1&copyx&notit;&copy&#47x&semi;">&copy=&notit;&#x80;`: "?a&b&copy=1&copyx&notit;©/x;=©=¬it;€",
		"<a href=x\x00>1\x002<svg>\x00":                                              "x\uFFFD=12\uFFFD",
		"<a\x00 href=n><a href\x00=n>":                                               "",
	})
}

func TestAnchors(t *testing.T) {
	long := strings.Repeat("x", MaxTextBytes-1)
	checkLinks(t, map[string]string{
		"<a href=x> 1\t\r\n<b>2</b>3<br>4<div>5</div>6 </a>7":           "x=1 23 4 5 6",
		`<a href=x> <img alt=""><img alt=" 1  2"><img alt=3></a>`:       "x=1 2",
		`<a href=x><img alt=1>2<script>3</script><svg><style>4</style>`: "x=2",
		`<b><a href=x>1</b>2</a>3`:                                      "x=12",
		`<a href=x>1<a href=y>2<a>3`:                                    "x=1|y=2",
		`<p><a href=x>1<div>2</div></a>3`:                               "x=1 2",
		`<table><td><a href=x>1<td>2</table>3`:                          "x=1",
		`<a href=x>1<table><td><a href=y>2</table>3`:                    "x=1 3|y=2",
		`<a href=x>1<template>2</template>3`:                            "x=13",
		`<svg><a href=x><text>1</svg>2`:                                 "x=1",
		"<a href=x>" + long + "é":                                       "x=" + long,
		"<a href=x>" + long + "yz":                                      "x=" + long + "y",
		"<a href=x>1<b>" + strings.Repeat(" ", 2*maxPieceBytes) + "2":   "x=1 2",
	})
}

func TestWhatThePageSaysOfItself(t *testing.T) {
	var p Parser
	for doc, want := range map[string]Content{
		"<svg><title>n</title></svg><title> 1\n&lt;<b> </title><title>n</title>":           {Title: "1 <<b>"},
		`<title></title><title>n</title><base href><base href=n>`:                          {},
		`<base target=n><base href=x><base href=n>`:                                        {Base: "x"},
		`<link rel=next href=n><link rel="a Canonical" href=x><link rel=canonical href=n>`: {Canonical: "x"},
		`<template><base href=n><title>n</title><meta name=robots content=none>`:           {},
		`<meta name=ROBOTS content="noindex,NoFollow"><meta name=robots content=all>`:      {NoFollow: true},
		`<meta name=robots content=none>`:                                                  {NoFollow: true},
		`<meta name=robots content="max-image-preview: none">`:                             {},
		`<meta name=description content=nofollow>`:                                         {},
		`<title>1</title><p><base href=n><frameset>`:                                       {Title: "1"},
	} {
		if got := p.Parse([]byte(doc), ""); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", doc, got, want)
		}
	}
}

func TestXHTMLElementsMayCloseThemselves(t *testing.T) {
	doc := `<script src="s"/><a href="x"/>1<a href="y"><![CDATA[<2>]]></a>`
	if got := summary(new(Parser).Parse([]byte(doc), "application/xhtml+xml").Links); got != "x=|y=<2>" {
		t.Errorf("got %q", got)
	}
}

func TestContentSharesNoMemory(t *testing.T) {
	var p Parser
	doc := []byte("<title>1</title><a href=x>2")
	got := p.Parse(doc, "")
	clear(doc)
	p.Parse([]byte("<title>3</title><a href=y>4"), "")
	if got.Title != "1" || summary(got.Links) != "x=2" {
		t.Errorf("got %+v", got)
	}
}
