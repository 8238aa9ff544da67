package clustertest

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rondo/rondo/internal/testserver"
)

// guard puts TLS and an API key before the server, whose development build has neither.
func (c *cluster) guard(certs testserver.CertFiles, key string) {
	plain := &http.Transport{Protocols: new(http.Protocols)}
	plain.Protocols.SetUnencryptedHTTP2(true)
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: c.address})
	forward.Transport, forward.ErrorHandler = plain, func(http.ResponseWriter, *http.Request, error) {}
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+key {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	certificate, err := tls.LoadX509KeyPair(certs.Cert, certs.Key)
	must(c.t, err)
	front.EnableHTTP2, front.TLS = true, &tls.Config{Certificates: []tls.Certificate{certificate}}
	front.StartTLS()
	c.t.Cleanup(front.Close)
	c.address = front.Listener.Addr().String()
}

func TestSecretsAreUsedAndNeverRecorded(t *testing.T) {
	t.Parallel()
	const key, secret = "the-key-to-temporal", "the-secret-of-the-workers"
	c, certs, bucket := newCluster(t), testserver.Certs(t, "127.0.0.1"), testserver.S3(t)
	c.guard(certs, key)
	c.store = bucket.URL("jobs")
	c.env = []string{"TEMPORAL_TLS_SERVER_CA_CERT_PATH=" + certs.CA, "TEMPORAL_API_KEY=wrong"}
	c.submit("sums").exits(1).says("cannot use Temporal at " + c.address)
	c.submit("worker").exits(1).says("cannot use Temporal at " + c.address)

	c.env = append(c.env, "TEMPORAL_API_KEY="+key, "RONDO_SECRET="+secret)
	secretFile, secured := filepath.Join(t.TempDir(), "secret"), []string{"--tls-cert", certs.Cert, "--tls-key", certs.Key, "--tls-ca", certs.CA}
	must(t, os.WriteFile(secretFile, []byte(secret+"\r\n"), 0o600))
	c.add("a", secured...)
	c.add("b", append(secured, "--secret-file", secretFile)...)
	job, alone := c.runOnAll([]string{"spread"})
	job.equals(alone)
	job.counted("round_bytes")

	must(t, os.WriteFile(secretFile, []byte("not-"+secret), 0o600))
	c.add("stranger", append(secured, "--secret-file", secretFile)...)
	refused := c.submit("spread", "--rounds", "1000000", brief).exits(1)
	refused.says(`(?s)given up.*secret`)

	recorded := refused.read("stderr")
	for _, worker := range c.workers {
		recorded += worker.read("stderr")
	}
	for _, id := range []string{c.workers["a"].says(`msg=joined job=(\S+)`), c.workers["stranger"].says(`msg=joined job=(\S+)`)} {
		recorded += string(bytes.Join(slices.Concat(c.histories(id)...), nil))
	}
	for _, text := range []string{key, secret, testserver.S3SecretKey} {
		if strings.Contains(recorded, text) {
			t.Errorf("%s is in a log or a history", text)
		}
	}
}

func TestAnOpenAddressNeedsSecurity(t *testing.T) {
	t.Parallel()
	c := clusterAt(t, fmt.Sprint("127.0.0.1:", testserver.FreePort(t)))
	c.submit("worker", "--listen", "0.0.0.0").exits(2).says("needs TLS and a secret.*--insecure")
}

func TestAJobReadsOnlyItsInputs(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "a")
	for _, dir := range []string{t.TempDir(), c.store} {
		private := filepath.Join(dir, "private.txt")
		must(t, os.WriteFile(private, []byte("private\n"), 0o600))
		launch{}.start(t, "peek", "at:"+private).exits(0)
		c.submit("peek", "at:"+private).exits(1).says("private.txt: no such file")
	}
	c.submit("wordcount", "file://"+c.store+"/rondo-jobs/../").exits(2).says("where jobs keep their own data")
}

func TestAWorkerOfAnotherBuildOrStoreIsRefused(t *testing.T) {
	t.Parallel()
	c, other := newCluster(t), launch{program: filepath.Join(t.TempDir(), "rondo")}
	program, err := os.ReadFile(thisProgram(t))
	must(t, err)
	must(t, os.WriteFile(other.program, append(program, 0), 0o700))
	c.addBy(other, "older")
	c.add("astray", "--store", t.TempDir())

	job := c.submit("sums")
	job.says("the worker older is refused: it runs the build")
	job.says("the worker astray is refused: the job is not in its store")
	c.add("a")
	if got, want := job.exits(0).read("stdout"), (launch{}).start(t, "sums").exits(0).read("stdout"); got != want || len(c.visits("a map-*")) != splits {
		t.Errorf("got %q, want %q, from %q", got, want, c.visits("*"))
	}
}
