// Treelinks lists the links in a gzipped WARC as a Go programmer would without
// a framework: one goroutine reads, and the others build each page's tree and
// walk it. It is the peer of rondo links, and writes the same columns. It takes
// pages to be UTF-8, and knows nothing of redirects, canonicals or revisits.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
)

func main() {
	threads := flag.Int("threads", runtime.GOMAXPROCS(0), "pages to parse at once")
	if flag.Parse(); flag.NArg() != 1 || *threads < 1 {
		fmt.Fprintln(os.Stderr, "usage: treelinks [-threads N] FILE.warc.gz")
		os.Exit(2)
	}
	file, err := os.Open(flag.Arg(0))
	if err == nil {
		err = run(os.Stdout, file, *threads)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "treelinks:", err)
		os.Exit(1)
	}
}

func run(w io.Writer, warc io.Reader, threads int) error {
	out := bufio.NewWriterSize(w, 1<<20)
	fmt.Fprintln(out, "source\ttarget\tanchor\tnofollow")

	pages := make(chan page, 2*threads)
	var workers sync.WaitGroup
	var turn sync.Mutex // at out and failure
	var failure error
	for range threads {
		workers.Go(func() {
			for p := range pages {
				rows, err := p.rows()
				turn.Lock()
				_, _ = out.Write(rows) // Flush has any error
				if err != nil {
					failure = fmt.Errorf("%s: %w", p.url, err)
				}
				turn.Unlock()
			}
		})
	}
	err := readPages(warc, pages)
	close(pages)
	workers.Wait()
	return errors.Join(err, failure, out.Flush())
}
