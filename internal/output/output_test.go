//go:build unix

package output

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func writing(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, failed := io.WriteString(w, text)
		return errors.Join(failed, err)
	}
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(path, []byte("old"), 0o600), os.Symlink("file", link), Check(link)); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		err  error
		want string
	}{{io.ErrUnexpectedEOF, "old"}, {nil, "new"}} {
		if err := Write(t.Context(), link, writing("new", step.err)); !errors.Is(err, step.err) {
			t.Fatalf("got %v, want %v", err, step.err)
		}
		got, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(dir)
		info, _ := os.Stat(path)
		if string(got) != step.want || len(entries) != 2 || entries[1].Type() != os.ModeSymlink || info.Mode().Perm() != 0o600 {
			t.Fatalf("the file holds %q with the mode %v, in %v; want a private %q beside its link", got, info.Mode(), entries, step.want)
		}
	}
}

func TestADeviceIsWrittenAsItIs(t *testing.T) {
	if err := Write(t.Context(), os.DevNull, writing("text", nil)); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(os.DevNull); err != nil || info.Mode().IsRegular() {
		t.Fatalf("%s is now %v (%v)", os.DevNull, info, err)
	}
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	dir := t.TempDir()
	protected := filepath.Join(dir, "protected")
	if err := os.WriteFile(protected, nil, 0o400); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{dir, protected, filepath.Join(dir, "nowhere", "file")} {
		if err := Check(path); err == nil || !strings.Contains(err.Error(), path+":") || strings.Contains(err.Error(), "partial") {
			t.Errorf("got %v for %s", err, path)
		}
	}
}

func TestAPipeWithNoReaderCanBeGivenUp(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Write(ctx, path, writing("text", nil)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
