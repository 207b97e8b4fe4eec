package serving_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/atom-operator/atom-operator/test/harness"
)

// connection is a client that does nothing unless it is told to, like one that is slow to react.
type connection struct {
	net.Conn
	responses *bufio.Reader
}

func dial(operator *harness.Operator) connection {
	GinkgoHelper()
	conn, err := harness.DialWebhook(ctx, operator)
	Expect(err).NotTo(HaveOccurred())
	return connection{conn, bufio.NewReader(conn)}
}

func (c connection) send(path string) {
	GinkgoHelper()
	Expect(io.WriteString(c, "GET "+path+" HTTP/1.1\r\nHost: localhost\r\n\r\n")).NotTo(BeZero())
}

func (c connection) receive() (*http.Response, error) { return http.ReadResponse(c.responses, nil) }

var _ = It("A webhook request has 30 seconds at most", func() {
	operator, deadlines := env.RunOperator(ctx), make(chan time.Time, 1)
	operator.Manager.GetWebhookServer().Register("/deadline", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		deadline, _ := r.Context().Deadline()
		deadlines <- deadline
	}))
	client, sent := dial(operator), time.Now()
	DeferCleanup(client.Close)
	client.send("/deadline")
	Expect(client.receive()).To(HaveHTTPStatus(http.StatusOK))
	Expect(<-deadlines).To(And(BeTemporally(">", sent), BeTemporally("<=", time.Now().Add(30*time.Second))))
})

var _ = Describe("An operator that is stopping", func() {
	var operator *harness.Operator

	BeforeEach(func() {
		operator = env.RunOperator(ctx)
		operator.Manager.GetWebhookServer().Register("/empty", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	})

	beginStop := func() (stopped chan struct{}) {
		stopped = make(chan struct{})
		go func() {
			defer GinkgoRecover()
			defer close(stopped)
			env.StopOperator()
		}()
		DeferCleanup(func() { Eventually(stopped).Should(BeClosed()) })
		return stopped
	}

	DescribeTable("asks for a connection to be closed, and answers a request that crosses with that", func(used bool) {
		client := dial(operator)
		if used {
			client.send("/empty")
			Expect(client.receive()).To(And(HaveHTTPStatus(http.StatusOK), HaveField("Close", false)))
		}
		beginStop()
		Expect(client.receive()).To(HaveHTTPStatus(http.StatusContinue))
		client.send("/empty")
		Expect(client.receive()).To(And(HaveHTTPStatus(http.StatusOK), HaveField("Close", true)))
		Expect(client.Close()).To(Succeed())
	},
		Entry("when it is idle", true),
		Entry("when it has never been used", false),
	)

	It("lets a request in flight finish", func() {
		entered, release := make(chan struct{}), make(chan struct{})
		outcome := make(chan error, 1)
		operator.Manager.GetWebhookServer().Register("/slow", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			close(entered)
			<-release
			outcome <- r.Context().Err()
		}))
		busy, idle := dial(operator), dial(operator)
		idle.send("/empty")
		Expect(idle.receive()).To(HaveHTTPStatus(http.StatusOK))
		busy.send("/slow")
		Eventually(entered).Should(BeClosed())

		stopped := beginStop()
		Expect(idle.receive()).To(HaveHTTPStatus(http.StatusContinue))
		Expect(idle.Close()).To(Succeed())
		Consistently(stopped, "2s").ShouldNot(BeClosed())
		close(release)
		Expect(busy.receive()).To(HaveHTTPStatus(http.StatusOK))
		Expect(outcome).To(Receive(Succeed()))
		Expect(busy.Close()).To(Succeed())
	})

	It("is not held for ever by a client that never shakes hands", func() {
		silent, err := new(net.Dialer).DialContext(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", operator.Options.WebhookPort))
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(silent.Close)
		// Connections are accepted in order.
		Expect(harness.ServedCertificate(ctx, operator)).NotTo(BeEmpty())
		env.StopOperator()
		Expect(io.ReadAll(silent)).To(BeEmpty())
	})
})
