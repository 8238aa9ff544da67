package peer

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rondo/rondo/internal/testserver"
)

func secured(t *testing.T, host string) Security {
	files := testserver.Certs(t, host)
	return Security{CertFile: files.Cert, KeyFile: files.Key, CAFile: files.CA, Secret: secret}
}

func (s Security) with(change func(*Security)) Security {
	change(&s)
	return s
}

func TestOnlyAPeerWithTheSameSettingsIsServed(t *testing.T) {
	t.Parallel()
	good := secured(t, "127.0.0.1")
	server := start(t, good, func(ctx context.Context, ticket []byte, w io.Writer) error {
		if string(ticket) != "friend" {
			t.Errorf("the handler ran for %s", ticket)
		}
		return echo(ctx, ticket, w)
	})
	for name, c := range map[string]struct {
		security       Security
		audience, want string
		patience       time.Duration // a refusal must not use it up
	}{
		"a wrong secret":    {good.with(func(s *Security) { s.Secret += "!" }), audience, "secret is wrong", time.Hour},
		"no secret":         {good.with(func(s *Security) { s.Secret = "" }), audience, "secret is wrong or missing", time.Hour},
		"another audience":  {good, "job 2", "another job", time.Hour},
		"another authority": {secured(t, "127.0.0.1"), audience, "unknown authority", 0},
		"no TLS":            {Security{Secret: secret}, audience, server.Address(), 0},
	} {
		client, err := Listen("127.0.0.1", "", c.security, c.audience, nil)
		must(t, err)
		_, err = fetch(t.Context(), client, server.Address(), name, c.patience)
		client.Close()
		wantError(t, err, server.Address(), c.want)
		if strings.Contains(fmt.Sprint(err), secret) {
			t.Errorf("%s: the error shows the secret", name)
		}
	}
	if got, err := fetch(t.Context(), start(t, good, nil), server.Address(), "friend", 0); got != "friend" {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestACertificateMustNameThePeer(t *testing.T) {
	t.Parallel()
	s := secured(t, "worker.test")
	_, err := Listen("127.0.0.1", "", s, audience, echo)
	wantError(t, err, "127.0.0.1", "--tls-cert")

	local := fmt.Sprint("127.0.0.1:", testserver.FreePort(t))
	n, err := Listen(local, "worker.test", s, audience, echo)
	must(t, err)
	defer n.Close()
	if want := strings.Replace(local, "127.0.0.1", "worker.test", 1); n.Address() != want {
		t.Errorf("the address is %s, want %s", n.Address(), want)
	}
	_, err = fetch(t.Context(), n, local, "x", 0)
	wantError(t, err, local, "certificate")
}

func TestOnlyLoopbackGoesUnguarded(t *testing.T) {
	full := secured(t, "worker.test")
	for _, address := range []string{"127.0.0.1", "127.1.2.3:80", "localhost:0", "::1", "[::1]", "[::1]:80"} {
		must(t, Security{}.Check(address))
	}
	for _, address := range []string{"", ":80", "0.0.0.0", "::", "[::]:80", "192.0.2.1:80", "worker.test", "localhost.test", "127.0.0.1.test"} {
		for _, s := range []Security{{}, {Secret: secret}, full.with(func(s *Security) { s.Secret = "" })} {
			wantError(t, s.Check(address), "needs TLS and a secret", "--insecure")
		}
		must(t, full.Check(address))
		must(t, Security{Insecure: true}.Check(address))
	}
}

func TestBadSettingsAreExplained(t *testing.T) {
	full := secured(t, "127.0.0.1")
	for want, s := range map[string]Security{
		"all three":         full.with(func(s *Security) { s.CAFile = "" }),
		"at least 16 bytes": {Secret: "short"},
		"must be text":      {Secret: secret + "\xff"},
		"--tls-key":         full.with(func(s *Security) { s.KeyFile = secured(t, "other").KeyFile }),
		"no PEM":            full.with(func(s *Security) { s.CAFile = s.KeyFile }),
		"--tls-ca: open":    full.with(func(s *Security) { s.CAFile += ".missing" }),
	} {
		_, err := Listen("127.0.0.1", "", s, audience, nil)
		wantError(t, err, want)
	}
	for _, address := range []string{"localhost:http", "localhost:65536", "localhost:-1", "a:b:c"} {
		wantError(t, Security{}.Check(address), "neither HOST nor HOST:PORT")
	}
	_, err := Listen(start(t, Security{}, nil).Address(), "", Security{}, audience, nil)
	wantError(t, err, "serving peers")
}

func TestWhatIsAdvertised(t *testing.T) {
	machine, err := os.Hostname()
	must(t, err)
	for given, want := range map[[2]string]string{
		{"192.0.2.1", ""}:          "192.0.2.1:0",
		{"0.0.0.0", ""}:            machine + ":0",
		{"", "worker.test:9"}:      "worker.test:9",
		{"::", "[2001:db8::1]:10"}: "[2001:db8::1]:10",
	} {
		if host, port, err := advertised(given[0], given[1]); err != nil || joinAddress(host, port) != want {
			t.Errorf("%q gave %s and %d (%v), want %s", given, host, port, err, want)
		}
	}
	_, _, err = advertised("127.0.0.1", "0.0.0.0:9")
	wantError(t, err, "cannot reach")
}

func TestTheSecretIsNeverPrinted(t *testing.T) {
	s := Security{CertFile: "cert.pem", Secret: secret}
	var shown bytes.Buffer
	fmt.Fprintf(&shown, "%v %+v %#v", s, &s, s)
	slog.New(slog.NewJSONHandler(&shown, nil)).Info("", "security", s)
	if strings.Contains(shown.String(), secret) || strings.Count(shown.String(), "cert.pem") != 4 {
		t.Errorf("got %s", &shown)
	}
}
