package process

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// ShedCode unmaps the pages of the program's file, most of which only start-up
// has touched. Those that are needed come back from the page cache. It is a
// hint: a failure costs only memory.
func ShedCode() {
	mappings, _ := os.ReadFile("/proc/self/smaps")
	var start, end uintptr
	readOnlyFile := false
	for line := range strings.Lines(string(mappings)) {
		switch fields := strings.Fields(line); {
		case len(fields) >= 5 && !strings.HasSuffix(fields[0], ":"):
			_, err := fmt.Sscanf(fields[0], "%x-%x", &start, &end)
			readOnlyFile = err == nil && !strings.Contains(fields[1], "w") && fields[4] != "0"
		// A loader or a debugger may have changed pages, which are then anonymous.
		case readOnlyFile && strings.Join(fields, " ") == "Anonymous: 0 kB":
			_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, end-start, syscall.MADV_DONTNEED)
		}
	}
}
