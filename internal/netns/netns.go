// Package netns makes two hosts on one Linux machine, for tests and benchmarks. They
// reach each other and nothing else. It needs iproute2, and root's rights.
package netns

import (
	"context"
	"crypto/rand"
	"fmt"
	"os/exec"
	"strings"
)

// A Host is a network namespace.
type Host struct {
	IP string
	// Prefix goes before a command that is to run there.
	Prefix []string

	name string
}

// A Pair is two hosts, and the link between them.
type Pair struct{ Hosts [2]Host }

// NewPair must be followed by Close.
func NewPair(ctx context.Context) (*Pair, error) {
	p, stem := new(Pair), "rondo-"+strings.ToLower(rand.Text()[:8])
	for i := range p.Hosts {
		name := fmt.Sprint(stem, "-", i)
		p.Hosts[i] = Host{IP: fmt.Sprint("192.0.2.", i+1), Prefix: []string{"ip", "netns", "exec", name}, name: name}
	}
	a, b := p.Hosts[0].name, p.Hosts[1].name
	lines := []string{"ip netns add " + a, "ip netns add " + b, fmt.Sprintf("ip -n %s link add wire type veth peer name wire netns %s", a, b)}
	for _, h := range p.Hosts {
		in := "ip -n " + h.name
		lines = append(lines, in+" link set lo up", in+" address add "+h.IP+"/24 dev wire", in+" link set wire up")
	}
	if err := run(ctx, lines...); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Cut drops all packets without a word, as a broken network does.
func (p *Pair) Cut(ctx context.Context) error {
	return run(ctx, "ip -n "+p.Hosts[1].name+" link set wire down")
}

// Mend undoes Cut.
func (p *Pair) Mend(ctx context.Context) error {
	return run(ctx, "ip -n "+p.Hosts[1].name+" link set wire up")
}

// Limit lets so many bytes a second pass in each direction, headers included. A queue holds 50 ms of them.
func (p *Pair) Limit(ctx context.Context, bytesPerSecond int) error {
	const shape = "tc -n %s qdisc replace dev wire root tbf rate %dbps burst %d latency 50ms"
	burst := max(8<<10, bytesPerSecond/200)
	return run(ctx, fmt.Sprintf(shape, p.Hosts[0].name, bytesPerSecond, burst), fmt.Sprintf(shape, p.Hosts[1].name, bytesPerSecond, burst))
}

// Close removes the hosts, once their processes have ended.
func (p *Pair) Close() {
	for _, h := range p.Hosts {
		_ = run(context.Background(), "ip netns delete "+h.name) // it may not have been made
	}
}

func run(ctx context.Context, lines ...string) error {
	for _, line := range lines {
		words := strings.Fields(line)
		if said, err := exec.CommandContext(ctx, words[0], words[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w: %s", line, err, said)
		}
	}
	return nil
}
