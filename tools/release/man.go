package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// manPages makes a page of each command's --help.
func manPages(run func(args ...string) (string, error), version string, date time.Time) (pages []file, _ error) {
	for waiting := [][]string{nil}; len(waiting) > 0; waiting = waiting[1:] {
		path := waiting[0]
		text, err := run(slices.Concat(path, []string{"--help"})...)
		if err != nil {
			return nil, err
		}
		h := parseHelp(text)
		for _, inner := range h.commands() {
			waiting = append(waiting, slices.Concat(path, inner[:1]))
		}
		name := strings.Join(slices.Concat([]string{"rondo"}, path), "-")
		pages = append(pages, file{name: "man/man1/" + name + ".1", content: []byte(h.page(name, version, date))})
	}
	return pages, nil
}

// A help has the lines under each of cobra's headings. Those before the first are under "".
type help map[string][]string

func parseHelp(text string) help {
	h, heading := help{}, ""
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case slices.Contains([]string{"Usage:", "Examples:", "Available Commands:", "Flags:"}, line):
			heading = line
		case heading == "":
			h[""] = append(h[""], line)
		case strings.HasPrefix(line, "  "):
			h[heading] = append(h[heading], line[2:])
		}
	}
	return h
}

// commands returns names and summaries.
func (h help) commands() (commands [][2]string) {
	for _, line := range h["Available Commands:"] {
		if name, summary, _ := strings.Cut(line, " "); name != "help" {
			commands = append(commands, [2]string{name, strings.TrimSpace(summary)})
		}
	}
	return commands
}

func (h help) page(name, version string, date time.Time) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH %s 1 %s \"Rondo %s\"\n.nh\n.ad l\n", escape(strings.ToUpper(name)), date.Format(time.DateOnly), version)
	section := func(title, format, text string) {
		if text != "" {
			fmt.Fprintf(&page, ".SH %s\n"+format+"\n", title, text)
		}
	}
	const verbatim = ".nf\n%s\n.fi"
	section("NAME", "%s", escape(name+" - "+strings.TrimSuffix(h[""][0], ".")))
	section("SYNOPSIS", verbatim, escape(h["Usage:"]...))
	section("DESCRIPTION", "%s", strings.ReplaceAll(escape(h[""][1:]...), "\n\n", "\n.PP\n"))
	section("EXAMPLES", verbatim, escape(h["Examples:"]...))
	var commands, flags []string
	for _, inner := range h.commands() {
		commands = append(commands, fmt.Sprintf(".TP\n\\fB%s\\fR(1)\n%s", escape(name+"-"+inner[0]), escape(inner[1])))
	}
	section("COMMANDS", "%s", strings.Join(commands, "\n"))
	for _, line := range h["Flags:"] {
		flag, meaning, _ := strings.Cut(strings.TrimSpace(line), "  ")
		flags = append(flags, fmt.Sprintf(".TP\n\\fB%s\\fR\n%s", escape(flag), escape(meaning)))
	}
	section("OPTIONS", "%s", strings.Join(flags, "\n"))
	if last := strings.LastIndex(name, "-"); last > 0 {
		section("SEE ALSO", `\fB%s\fR(1)`, escape(name[:last]))
	}
	return page.String()
}

var (
	// Roff would turn these into look-alikes, which a shell does not take.
	literals = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "^", `\(ha`, "~", `\(ti`)
	request  = regexp.MustCompile(`(?m)^\.`)
)

func escape(lines ...string) string {
	return request.ReplaceAllLiteralString(literals.Replace(strings.TrimSpace(strings.Join(lines, "\n"))), `\&.`)
}
