package delimited

import (
	"encoding/binary"
	"strings"
	"testing"
)

// An edgeCase reads with no warning. Its edges are joined by " + ".
type edgeCase struct {
	name, text string
	options    Options
	want       string
}

func runEdgeCases(t *testing.T, cases []edgeCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			want := strings.Split(c.want, " + ")
			if c.want == "" {
				want = nil
			}
			if sum := expectEdges(t, c.text, c.options, 1, want); len(sum.Warnings) > 0 {
				t.Errorf("warnings: %q", sum.Warnings)
			}
		})
	}
}

func TestDelimitersAndLineEnds(t *testing.T) {
	const want = "1>2 + 2>30"
	runEdgeCases(t, []edgeCase{
		{"tabs", "1\t2\n2\t30\n", Options{}, want},
		{"spaces", "1 2\n2 30\n", Options{}, want},
		{"commas", "1,2\n2,30\n", Options{}, want},
		{"semicolons", "1;2\n2;30\n", Options{}, want},
		{"bars", "1|2\n2|30\n", Options{}, want},
		{"runs of blanks", "  1   2 \n 2\t \t30\n", Options{}, want},
		{"tabs and spaces mixed", "1\t2\n2 30\n", Options{}, want},
		{"spaces far below tabs", strings.Repeat("1\t2\n", 1500) + "2 30\n", Options{}, strings.Repeat("1>2 + ", 1500) + "2>30"},
		{"padding", "1 , 2\n2,  30 \n", Options{}, want},
		{"delimiter at the end", "1,2,\n2,30,\n", Options{}, want},
		{"CRLF", "1\t2\r\n2\t30\r\n", Options{}, want},
		{"CR", "1\t2\r2\t30\r", Options{}, want},
		{"no last line end", "1\t2\r\n2\t30", Options{}, want},
		{"empty rows", "\n,\n1,2\n \n,,\n2,30\n\n", Options{}, want},
		{"further columns", "1 2 -5 x\n2 30 NaN y\n", Options{}, want},
		{"NetworkX attributes", "1 2 {}\n2 30 {'a': 1, 'b': 2}\n", Options{}, want},
		{"Excel's hint", "sep=:\n1:2\n2:30\n", Options{}, want},
		{"given", "1:2\n2:30\n", Options{Delimiter: ":"}, want},
		{"given by name", "a,b c\nc a,b\n", Options{Delimiter: "space"}, "a,b>c + c>a,b"},
		{"tabs before commas", "a,b\tc\nc\ta,b\n", Options{}, "a,b>c + c>a,b"},
		{"commas before spaces", "a b,c\nc,a b\n", Options{}, "a b>c + c>a b"},
		{"commas in URLs", "http://a/1,2 http://b\nhttp://b http://a/1,2\n", Options{}, "http://a/1,2>http://b + http://b>http://a/1,2"},
		{"empty", "", Options{}, ""},
		{"only comments", "# nothing\n\n", Options{}, ""},
		{"only a header", "source,target\n", Options{}, ""},
	})
}

func TestNamesAreKeptAsWritten(t *testing.T) {
	runEdgeCases(t, []edgeCase{
		{"leading zeros", "007 7\n7 07\n", Options{}, "007>7 + 7>07"},
		{"past 64 bits", "1 18446744073709551617\n18446744073709551616 1\n", Options{}, "1>18446744073709551617 + 18446744073709551616>1"},
		{"case", "a A\nA a\n", Options{}, "a>A + A>a"},
		{"spaces", "New York\tSan José\nSan José\tOslo\n", Options{}, "New York>San José + San José>Oslo"},
		{"no-break space", "30\t1\u00a0412\n30\t3\n", Options{}, "30>1\u00a0412 + 30>3"},
		{"percent", "%C3%85\tb\n%41\tb\n", Options{}, "%C3%85>b + %41>b"},
		{"hash below the first edge", "a\tb\n#go\ta\n#\tb\n# note\tb\n", Options{}, "a>b + #go>a + #>b"},
		{"hash below a header", "from,to\n#go,#c\n", Options{}, "#go>#c"},
		{"bytes that are not UTF-8", "\xe9 \xe8\n\xe8 a\n", Options{}, "\xe9>\xe8 + \xe8>a"},
		{"quotes", `"a,b","say ""hi"""` + "\n" + `" c ","a,b"`, Options{}, `a,b>say "hi" +  c >a,b`},
		{"quoted numbers", "\"1\",\"2\"\n2,1\n", Options{}, "1>2 + 2>1"},
		{"line break in quotes", "from,to\n\"a\r\n# b\",c\n", Options{}, "a\r\n# b>c"},
		{"quotes between spaces", "\"New York\" Oslo\nOslo Rome\n", Options{}, "New York>Oslo + Oslo>Rome"},
		{"quotes inside a name", "5\"\t\"Al\"_Y\n\"Al\"_Y\tb\n", Options{}, `5">"Al"_Y + "Al"_Y>b`},
		{"apostrophes", "from,to\n'=a,''-b\n", Options{}, "'=a>''-b"},
		{"repeats and self-loops", "# Undirected graph\n1 1\n1 2\n1 2\n", Options{}, "1>1 + 1>2 + 1>2"},
	})
}

func TestHeaders(t *testing.T) {
	const want = "a>b + b>c"
	runEdgeCases(t, []edgeCase{
		{"source and target", "Source,Target\na,b\nb,c\n", Options{}, want},
		{"any case and order", "DST;kind;SRC\nb;x;a\nc;y;b\n", Options{}, want},
		{"from and to", "from to\na b\nb c\n", Options{}, want},
		{"suffixes", "id,to_node_id,from_node_id\n1,b,a\n2,c,b\n", Options{}, want},
		{"Neo4j", ":END_ID,:START_ID\nb,a\nc,b\n", Options{}, want},
		{"an index with no name", ",source,target\n0,a,b\n1,b,c\n", Options{}, want},
		{"after a hash", "#target\tsource\nb\ta\nc\tb\n", Options{}, want},
		{"title", "All links\n\nsource,target\na,b\nb,c\n", Options{}, want},
		{"padded title", "All links,,\n,,\nsource,target,kind\na,b,x\nb,c,x\n", Options{}, want},
		{"wide title above numbers", "Links, 2024\nsource,target\n1,2\n", Options{}, "1>2"},
		{"title and no header", "All links\t\n\t\n1\t2\n2\t3\n", Options{}, "1>2 + 2>3"},
		{"words above numbers", "voter candidate\n1 2\n", Options{}, "1>2"},
		{"words above weights", "who,whom,calls\na,b,1\nb,c,2\n", Options{}, want},
		{"named by flags", "x,Whom,Who\nq,b,a\nq,c,b\n", Options{Source: "who", Target: "Whom"}, want},
		{"flags beat usual names", "source,target\nb,a\nc,b\n", Options{Source: "target", Target: "source"}, want},
		{"numbered by flags", "q,b,a\nq,c,b\n", Options{Source: "3", Target: "2"}, want},
		{"numbers allow any width", "a b\nb c d e\n", Options{Source: "1", Target: "2"}, want},
		{"arrows", "a -> b\nb -> c\n", Options{Source: "1", Target: "3"}, want},
		{"yes", "who,whom\na,b\nb,c\n", Options{Header: HeaderYes}, want},
		{"yes, of numbers", "0,1\n0,1\n", Options{Header: HeaderYes}, "0>1"},
		{"no", "source,target\na,b\n", Options{Header: HeaderNo}, "source>target + a>b"},
		{"a number makes an edge", "a,1\n1,2\n", Options{}, "a>1 + 1>2"},
		{"a name that comes again makes an edge", "a,b\na,2\n", Options{}, "a>b + a>2"},
		{"joined files", "src,dst\n1,2\n\ufeffsrc,dst\n2,3\n", Options{}, "1>2 + 2>3"},
		{"joined wide files", "src,dst,w\na,b,1\nsrc,dst,w\nb,c,1\n", Options{}, want},
		{"header names with a weight", "src,dst,w\n1,2,1\nsrc,dst,5\n", Options{Weight: "w"}, "1>2=1 + src>dst=5"},
		{"short rows", "from,to,note\na,b,x\nb,c\n", Options{}, want},
	})
}

func TestWeights(t *testing.T) {
	third := Options{Weight: "3"}
	runEdgeCases(t, []edgeCase{
		{"by number", "1 2 0.5\n2 1 1e3\n1 1 0\n", third, "1>2=0.5 + 2>1=1000 + 1>1=0"},
		{"by name", "W,from,to\n.25,a,b\n", Options{Weight: "w"}, "a>b=0.25"},
		{"only when asked", "source,target,weight\na,b,3\n", Options{}, "a>b"},
		{"decimal commas", "a;b;0,5\nb;a;1,250\n", third, "a>b=0.5 + b>a=1.25"},
		{"decimal commas between spaces", "1 2 0,5\n2 1 12,75\n", third, "1>2=0.5 + 2>1=12.75"},
		{"decimal commas in quotes", "a,b,\"2,5\"\nb,a,1\n", third, "a>b=2.5 + b>a=1"},
		{"a point is decimal", "a,b,1.250\nb,a,1\n", third, "a>b=1.25 + b>a=1"},
	})
}

func TestEncodings(t *testing.T) {
	const text, want = "from,to\r\né,𝄞\r\n", "é>𝄞"
	runEdgeCases(t, []edgeCase{
		{"UTF-8 mark", "\ufeff\"from\",to\né,𝄞\n", Options{}, want},
		{"mark before a comment", "\ufeff# note\n" + text, Options{}, want},
		{"UTF-16LE", inUTF16("\ufeff"+text, binary.LittleEndian), Options{}, want},
		{"UTF-16BE", inUTF16("\ufeff"+text, binary.BigEndian), Options{}, want},
		{"UTF-16 with no mark", inUTF16(text, binary.BigEndian), Options{Encoding: "utf-16be"}, want},
		{"a mark beats the flag", "\ufeff" + text, Options{Encoding: "windows-1252"}, want},
		{"Windows", "from,to\n\xe9,\x80\n", Options{Encoding: "windows-1252"}, "é>€"},
		{"a bar as a second byte", "from|to\n\x83\x7c|a\n", Options{Encoding: "shift_jis"}, "ポ>a"},
	})
}

func TestSummaryCountsSkippedLines(t *testing.T) {
	sum := expectEdges(t, "# note\n% note\nTitle\n\nW;To;From\n1;b;a\n# note\n\n;;\n2;c;b\n", Options{Weight: "1"}, 1, []string{"a>b=1", "b>c=2"})
	const guessed = `separated by semicolons, header on line 5, source in column 3 ("From"), target in column 2 ("To"), weight in column 1 ("W")`
	if sum.SkippedLines != 8 || sum.Guessed != guessed {
		t.Errorf("got %+v", sum)
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct{ name, text, edges, starts, fix string }{
		{"lonely first row", "# c\nwho,whom\na,b\nb,a\n", "who>whom + a>b + b>a", `f:2: "who,whom" was read as an edge, but neither`, "--header yes"},
		{"one line", "0 5\n", "0>5", `f:1: "0 5" was read as an edge`, "--header no"},
		{"usual names among edges", "a b\nfrom to\nto a\nb a\n", "a>b + from>to + to>a + b>a", `f:2: "from to" was read as an edge`, "--header yes"},
		{"title as wide as the header", "Links, 2024\nfrom,to\na,b\n", "a>b", `f:1: "Links, 2024" was skipped as a title`, "--header no"},
		{"header again", "from,to\na,b\nfrom,to\n", "a>b + from>to", "f:1: the header comes again", "1 in all"},
		{"hash on the first edge", "#DIV/0!\t2\n1\t2\n2\t1\n", "1>2 + 2>1", `f:1: "#DIV/0!\t2" was skipped as a comment`, "header above"},
		{"hash on every edge", "#a #b\n#b #c\n", "", `f:2: "#b #c" was skipped as a comment`, "header above"},
		{"padding in Rondo's TSV", "source\ttarget\na \tb\n", "a >b", "f:1: under this header, spaces", "--delimiter tab"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var want []string
			if c.edges != "" {
				want = strings.Split(c.edges, " + ")
			}
			got := expectEdges(t, c.text, Options{}, 2, want).Warnings
			if len(got) != 1 || !strings.HasPrefix(got[0], c.starts) || !strings.Contains(got[0], c.fix) {
				t.Errorf("got %q", got)
			}
		})
	}
}
