package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/textproto"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// readPages sends the HTML of each 2xx response.
func readPages(warc io.Reader, pages chan<- page) error {
	unzipped, err := gzip.NewReader(bufio.NewReaderSize(warc, 1<<20))
	if err != nil {
		return err
	}
	text := textproto.NewReader(bufio.NewReaderSize(unzipped, 1<<16))
	for {
		switch line, err := text.ReadLine(); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case strings.HasPrefix(line, "WARC/"):
			if err := readRecord(text, pages); err != nil {
				return err
			}
		case line != "":
			return fmt.Errorf("%.40q does not start a record", line)
		}
	}
}

func readRecord(text *textproto.Reader, pages chan<- page) error {
	header, err := text.ReadMIMEHeader()
	if err != nil {
		return err
	}
	size, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if err != nil {
		return err
	}
	block := io.LimitReader(text.R, size)
	if header.Get("WARC-Type") == "response" {
		response, err := http.ReadResponse(bufio.NewReader(block), nil)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode/100 == 2 && strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
			body, err := io.ReadAll(response.Body)
			if err != nil {
				return err
			}
			pages <- page{header.Get("WARC-Target-URI"), body}
		}
	}
	_, err = io.Copy(io.Discard, block)
	return err
}
