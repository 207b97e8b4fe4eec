//go:build e2e

package e2e_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
)

const (
	requestInterval = 200 * time.Millisecond
	// killFallout is how long after a pod is killed the calls that it had taken may fail.
	killFallout = 15 * time.Second
)

var lastKill atomic.Pointer[time.Time]

// A stopping pod of 0.1.0 or 0.2.0 can close a connection that the API server is about to use. Later releases do not.
var closedConnection = regexp.MustCompile(`webhook.*(broken pipe|EOF|connection reset|closed idle connection)`)

// maxLostToClosing is for each probe, and both of those pods.
const maxLostToClosing = 4

// probe is a client that never retries, and keeps count.
type probe struct {
	name, method, url string
	// body has a %d for the number of the request.
	body string
	// mark is in every good answer.
	mark string
	// written matches, in an answer, the number that writer last wrote.
	written *regexp.Regexp
	writer  *probe
	// mayLose is how many requests may meet a closed connection.
	mayLose int

	sent, failed, staleAnswers, lostToKill, lostToClosing int
	acknowledged                                          atomic.Int64
	slowest                                               time.Duration
	lastFailure                                           error
}

// writing makes the writers take turns. The API server starts a patch over each
// time another lands first, so one of two that never pause can starve.
var writing sync.Mutex

func (p *probe) run(ctx context.Context, httpClient *http.Client) {
	ticker := time.NewTicker(requestInterval)
	defer ticker.Stop()
	for ; ctx.Err() == nil; <-ticker.C {
		if p.method != http.MethodGet {
			writing.Lock()
		}
		start := time.Now()
		switch err := p.send(context.WithoutCancel(ctx), httpClient); {
		case err != nil && time.Since(ptr.Deref(lastKill.Load(), time.Time{})) < killFallout:
			p.lostToKill++
		case err != nil && p.lostToClosing < p.mayLose && closedConnection.MatchString(err.Error()):
			p.lostToClosing++
		case err != nil:
			p.failed++
			p.lastFailure = err
		default:
			p.acknowledged.Store(int64(p.sent))
			p.slowest = max(p.slowest, time.Since(start))
		}
		if p.method != http.MethodGet {
			writing.Unlock()
		}
	}
}

func (p *probe) send(ctx context.Context, httpClient *http.Client) error {
	p.sent++
	acknowledged := p.writer.acknowledged.Load()
	request, err := http.NewRequestWithContext(ctx, p.method, p.url, strings.NewReader(strings.ReplaceAll(p.body, "%d", strconv.Itoa(p.sent))))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", string(types.MergePatchType))
	response, err := httpClient.Do(request)
	if err != nil {
		return err
	}
	answer, err := io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK || !bytes.Contains(answer, []byte(p.mark)) {
		return fmt.Errorf("%s: %.600s", response.Status, answer)
	}
	var shown int64
	if match := p.written.FindSubmatch(answer); match != nil {
		shown, _ = strconv.ParseInt(string(match[1]), 10, 64)
	}
	if shown < acknowledged {
		p.staleAnswers++
	}
	return nil
}

// withoutFailedRequest reads and writes the nginx Atom in both versions while change runs.
func withoutFailedRequest(namespace string, change func()) {
	GinkgoHelper()
	restConfig, err := config.GetConfig()
	Expect(err).NotTo(HaveOccurred())
	httpClient, err := rest.HTTPClientFor(restConfig)
	Expect(err).NotTo(HaveOccurred())
	url := func(version string) string {
		return fmt.Sprintf("%s/apis/apps.atom/%s/namespaces/%s/atoms/nginx-sample", restConfig.Host, version, namespace)
	}
	const v1Mark, v2Mark = `\"upgradeable\":true`, `"upgradeable":true`
	v1Writer := &probe{name: "v1 writes", method: http.MethodPatch, url: url("v1"), mark: v1Mark, body: `{"spec":{"deployment":{"revisionHistoryLimit":%d}}}`}
	v2Writer := &probe{name: "v2 writes", method: http.MethodPatch, url: url("v2"), mark: v2Mark, body: `{"spec":{"serviceMetadata":{"labels":{"n":"%d"}}}}`}
	// Each client checks that what the other version's writer was told is stored shows in every later answer.
	byV1, byV2 := regexp.MustCompile(`"revisionHistoryLimit":(\d+)`), regexp.MustCompile(`"n\\":\\"(\d+)`)
	v1Writer.writer, v1Writer.written, v2Writer.writer, v2Writer.written = v2Writer, byV2, v1Writer, byV1
	list := func(version string) string {
		return strings.TrimSuffix(url(version), "/nginx-sample") + "?fieldSelector=metadata.name=nginx-sample"
	}
	probes := []*probe{
		v1Writer, v2Writer,
		{name: "v1 reads", method: http.MethodGet, url: url("v1"), mark: v1Mark, writer: v2Writer, written: byV2},
		{name: "v2 reads", method: http.MethodGet, url: url("v2"), mark: v2Mark, writer: v1Writer, written: byV1},
		{name: "v1 lists", method: http.MethodGet, url: list("v1"), mark: v1Mark, writer: v2Writer, written: byV2},
		{name: "v2 lists", method: http.MethodGet, url: list("v2"), mark: v2Mark, writer: v1Writer, written: byV1},
	}
	if kubectl("-n", system, "get", "pods", "-l", "control-plane=controller-manager,!apps.atom/api-revision", "-o=name") != "" {
		for _, p := range probes {
			p.mayLose = maxLostToClosing
		}
	}
	pods := nginxPods(namespace)

	func() {
		running, stop := context.WithCancel(ctx)
		var done sync.WaitGroup
		defer done.Wait()
		defer stop()
		for _, p := range probes {
			done.Go(func() { p.run(running, httpClient) })
		}
		change()
	}()

	for _, p := range probes {
		AddReportEntry(p.name, fmt.Sprintf("%d requests, %d failed, %d lost to a kill and %d to an old pod's end, slowest answer %v",
			p.sent, p.failed, p.lostToKill, p.lostToClosing, p.slowest.Round(time.Millisecond)))
	}
	for _, p := range probes {
		Expect(p.failed).To(BeZero(), "%s: %v", p.name, p.lastFailure)
		Expect(p.staleAnswers).To(BeZero(), "%s lacked an acknowledged write", p.name)
	}
	Expect(kubectl("-n", namespace, "get", "atom/nginx-sample", "-o=jsonpath={.spec.deployment.revisionHistoryLimit} {.spec.serviceMetadata.labels.n}")).
		To(Equal(fmt.Sprint(v1Writer.acknowledged.Load(), v2Writer.acknowledged.Load())))
	scope{namespace}.waitUntilReady("atom/nginx-sample")
	Expect(nginxPods(namespace)).To(Equal(pods))
}
