package peer

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"unicode/utf8"
)

const minSecret = 16

// Security says how workers prove themselves to each other. It is plain data, and only JSON shows the secret.
type Security struct {
	// The files are PEM. A worker shows its certificate, and checks its peers' against the CA.
	CertFile, KeyFile, CAFile string
	// Secret is the value itself, which every request must carry.
	Secret string
	// Insecure allows any address without TLS or a secret. What is given is still used.
	Insecure bool
}

func (s Security) String() string {
	return fmt.Sprintf("cert=%q key=%q ca=%q secret=%t insecure=%t", s.CertFile, s.KeyFile, s.CAFile, s.Secret != "", s.Insecure)
}

// GoString hides the secret from %#v.
func (s Security) GoString() string { return s.String() }

// LogValue hides the secret from logs.
func (s Security) LogValue() slog.Value { return slog.StringValue(s.String()) }

// Check loads the files, and says whether a worker may listen on an address.
func (s Security) Check(listen string) error {
	_, err := s.load(listen)
	return err
}

// load returns one configuration for both server and client, or nil without TLS.
func (s Security) load(listen string) (*tls.Config, error) {
	host, _, err := splitAddress(listen)
	useTLS := s.CertFile != "" || s.KeyFile != "" || s.CAFile != ""
	switch {
	case err != nil:
		return nil, err
	case useTLS && (s.CertFile == "" || s.KeyFile == "" || s.CAFile == ""):
		return nil, errors.New("TLS needs all three of --tls-cert, --tls-key and --tls-ca")
	case s.Secret != "" && len(s.Secret) < minSecret, !utf8.ValidString(s.Secret): // JSON would change other bytes
		return nil, fmt.Errorf("the secret in --secret-file or RONDO_SECRET must be text of at least %d bytes; 'openssl rand -hex 32' makes one", minSecret)
	case !isLoopback(host) && !s.Insecure && (!useTLS || s.Secret == ""):
		return nil, fmt.Errorf("%q is not a loopback address, so it needs TLS and a secret: give --tls-cert, --tls-key, --tls-ca "+
			"and --secret-file (or RONDO_SECRET), or else --insecure on a network that you trust", listen)
	case !useTLS:
		return nil, nil
	}

	certificate, err := tls.LoadX509KeyPair(s.CertFile, s.KeyFile)
	if err != nil {
		return nil, fmt.Errorf("--tls-cert %s with --tls-key %s: %w", s.CertFile, s.KeyFile, err)
	}
	text, err := os.ReadFile(s.CAFile)
	if err != nil {
		return nil, fmt.Errorf("--tls-ca: %w", err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("--tls-ca: %s holds no PEM certificate", s.CAFile)
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}, RootCAs: roots, MinVersion: tls.VersionTLS13}, nil
}
