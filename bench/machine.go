package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"
)

func describeMachine() string {
	vectors := ""
	if cpu.X86.HasAVX512F {
		vectors = " with AVX-512"
	} else if cpu.X86.HasAVX2 {
		vectors = " with AVX2"
	}
	return fmt.Sprintf("%s%s, %d logical cores, %s/%s",
		cmp.Or(processorName(), "Unknown processor"), vectors, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
}

// processorName returns "" if the system does not say.
func processorName() string {
	switch runtime.GOOS {
	case "windows":
		return os.Getenv("PROCESSOR_IDENTIFIER")
	case "darwin":
		name, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		return strings.TrimSpace(string(name))
	default:
		info, _ := os.ReadFile("/proc/cpuinfo")
		return labelled(string(info), "model name")
	}
}

// labelled returns the value on the first line of the form "label: value".
func labelled(text, label string) string {
	for line := range strings.Lines(text) {
		if before, value, _ := strings.Cut(line, ":"); strings.TrimSpace(before) == label {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
