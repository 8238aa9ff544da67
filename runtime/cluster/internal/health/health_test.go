package health

import (
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
)

func serve(t *testing.T, state State) *Server {
	s, err := Serve("127.0.0.1:0", func() State { return state })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func get(t *testing.T, s *Server, path string) (code int, body string) {
	response, err := http.Get("http://" + s.Address() + path)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

func TestReadyMeansConnectedAndNotDraining(t *testing.T) {
	for state, want := range map[State]int{
		{}:                                503,
		{Connected: true}:                 200,
		{Connected: true, Busy: true}:     200,
		{Connected: true, Draining: true}: 503,
		{Draining: true}:                  503,
	} {
		s := serve(t, state)
		if code, body := get(t, s, "/readyz"); code != want {
			t.Errorf("%+v: /readyz gave %d %q, want %d", state, code, body, want)
		}
		if code, _ := get(t, s, "/healthz"); code != 200 {
			t.Errorf("%+v: /healthz gave %d", state, code)
		}
	}
}

func TestMetricsShowTheState(t *testing.T) {
	s := serve(t, State{Connected: true, Build: "a\"b\n", Jobs: 2, Tasks: 3, Rounds: 4, SentBytes: 5, ReceivedBytes: 6, BusySeconds: 7.5})
	_, body := get(t, s, "/metrics")
	got := slices.DeleteFunc(strings.SplitAfter(body, "\n"), func(line string) bool { return strings.HasPrefix(line, "#") })
	slices.Sort(got)
	const want = `rondo_worker_build_info{build="a\"b\n"} 1
rondo_worker_busy 0
rondo_worker_busy_seconds_total 7.5
rondo_worker_connected 1
rondo_worker_draining 0
rondo_worker_jobs_total 2
rondo_worker_received_bytes_total 6
rondo_worker_rounds_total 4
rondo_worker_sent_bytes_total 5
rondo_worker_tasks_total 3
`
	if strings.Join(got, "") != want || !strings.Contains(body, "# TYPE rondo_worker_jobs_total counter") {
		t.Errorf("got\n%s", body)
	}
}

func TestAPortIsHeldUntilClose(t *testing.T) {
	s := serve(t, State{})
	if _, err := Serve(s.Address(), nil); err == nil || !strings.Contains(err.Error(), s.Address()) {
		t.Errorf("a second server gave %v", err)
	}
	s.Close()
	if conn, err := net.Dial("tcp", s.Address()); err == nil {
		conn.Close()
		t.Error("a closed server accepts connections")
	}
}
