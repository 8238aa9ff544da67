package process

import (
	"fmt"
	"os"
	"strings"
)

// PeakFloor returns the most that a child's PeakBytes can so far have inherited
// from this process. A figure that is no higher is only an upper limit.
func PeakFloor() (bytes int64) { return peakSoFar("self") }

func peakSoFar(process string) (bytes int64) {
	status, _ := os.ReadFile("/proc/" + process + "/status") // only Linux has either the file or the floor
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	if _, err := fmt.Sscan(peak, &bytes); err != nil {
		return 0
	}
	return bytes * 1024
}
