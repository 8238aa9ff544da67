package peer

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
)

// splitAddress reads HOST or HOST:PORT. No port is port 0.
func splitAddress(address string) (host string, port int, err error) {
	full := address
	if _, err := netip.ParseAddr(address); err == nil {
		full = net.JoinHostPort(address, "")
	} else if !strings.Contains(address, ":") || strings.HasSuffix(address, "]") {
		full += ":"
	}
	host, digits, err := net.SplitHostPort(full)
	number, badPort := strconv.ParseUint(cmp.Or(digits, "0"), 10, 16)
	if err != nil || badPort != nil {
		return "", 0, fmt.Errorf("the address %q is neither HOST nor HOST:PORT", address)
	}
	return host, int(number), nil
}

func joinAddress(host string, port int) string { return net.JoinHostPort(host, strconv.Itoa(port)) }

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func isWildcard(host string) bool { return host == "" || net.ParseIP(host).IsUnspecified() }

// advertised returns where peers find a node that listens on a host. Port 0 is the one that it listens on.
func advertised(listenHost, advertise string) (host string, port int, err error) {
	switch {
	case advertise != "":
		if host, port, err = splitAddress(advertise); err == nil && isWildcard(host) {
			err = fmt.Errorf("peers cannot reach a worker at %q: advertise its name or its IP address", advertise)
		}
	case isWildcard(listenHost):
		host, err = os.Hostname()
	default:
		host = listenHost
	}
	return host, port, err
}
