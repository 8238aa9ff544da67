package main

import (
	"strings"
	"testing"
)

func TestEachCommandGetsAPage(t *testing.T) {
	helps := map[string]string{
		"--help": `Run jobs

Usage:
  rondo [command]

Available Commands:
  grep        Find lines
  help        Help about any command

Use "rondo [command] --help" for more information about a command.
`,
		"grep --help": `Find lines.

It writes
.csv files.

No match is no error.

Usage:
  rondo grep PATTERN [flags]

Examples:
  rondo grep '^a' \
    log

Flags:
  -o, --output FILE   write to this FILE
      --raw           take bytes
`,
	}
	const want = `.TH RONDO\-GREP 1 2026-05-03 "Rondo v1.2.3"
.nh
.ad l
.SH NAME
rondo\-grep \- Find lines
.SH SYNOPSIS
.nf
rondo grep PATTERN [flags]
.fi
.SH DESCRIPTION
It writes
\&.csv files.
.PP
No match is no error.
.SH EXAMPLES
.nf
rondo grep \(aq\(haa\(aq \e
  log
.fi
.SH OPTIONS
.TP
\fB\-o, \-\-output FILE\fR
write to this FILE
.TP
\fB\-\-raw\fR
take bytes
.SH SEE ALSO
\fBrondo\fR(1)
`
	pages, err := manPages(func(args ...string) (string, error) { return helps[strings.Join(args, " ")], nil }, "v1.2.3", someTime)
	if err != nil || len(pages) != 2 || pages[0].name != "man/man1/rondo.1" || pages[1].name != "man/man1/rondo-grep.1" {
		t.Fatalf("got %d pages and %v, want rondo's and grep's", len(pages), err)
	}
	if got := string(pages[1].content); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := string(pages[0].content); !strings.HasSuffix(got, ".SH COMMANDS\n.TP\n\\fBrondo\\-grep\\fR(1)\nFind lines\n") {
		t.Errorf("this does not lead to grep's page:\n%s", got)
	}
}
