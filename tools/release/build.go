package main

import (
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const mainPackage = "./cmd/rondo"

// A binary knows its version from Go's stamp, as one from go install does.
type binary struct {
	path, version string
	committed     time.Time
}

// environment overrides the user's settings. A higher GOAMD64 would fuse
// multiplications with additions, and so change results.
func (t target) environment() []string {
	return []string{
		"GOOS=" + t.os, "GOARCH=" + t.arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0",
		"GOFLAGS=-mod=readonly", "GOWORK=off", "GOFIPS140=off",
	}
}

func build(repository string, t target, scratch string) (binary, error) {
	b := binary{path: filepath.Join(scratch, t.os+"_"+t.arch, "rondo")}
	if t.os == "windows" {
		b.path += ".exe"
	}
	if _, err := output(repository, t.environment(), "go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", b.path, mainPackage); err != nil {
		return b, err
	}
	stamp, err := buildinfo.ReadFile(b.path)
	if err != nil {
		return b, err
	}
	b.version = stamp.Main.Version
	for _, setting := range stamp.Settings {
		if setting.Key == "vcs.time" {
			b.committed, err = time.Parse(time.RFC3339, setting.Value)
			return b, err
		}
	}
	return b, errors.New("the version comes from git, so build in a clone of the repository")
}

func (b binary) run(args ...string) (string, error) { return output("", nil, b.path, args...) }

func output(dir string, environment []string, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = dir, os.Stderr
	command.Env = append(command.Environ(), environment...)
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, strings.Join(args, " "), err)
	}
	return string(text), nil
}
