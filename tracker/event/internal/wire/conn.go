package wire

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Conn is one connection to the server. It never reconnects: the bucket may
// have changed meanwhile, so its owner starts afresh.
type Conn struct {
	*nats.Conn
	JetStream jetstream.JetStream
	// Lost is closed when the connection is.
	Lost chan struct{}
}

// ErrLost says that a connection has closed.
var ErrLost = errors.New("the connection was lost")

// Dial connects, and gives up when ctx is done. Credentials in the URL take
// the place of those in the options.
func Dial(ctx context.Context, url, caFile string, options ...nats.Option) (*Conn, error) {
	c := &Conn{Lost: make(chan struct{})}
	dialer := &dialer{ctx: ctx}
	defer dialer.release()
	options = append(options, nats.NoReconnect(), nats.Timeout(Timeout), nats.FlusherTimeout(Timeout),
		nats.SetCustomDialer(dialer), nats.SkipHostLookup(),
		nats.ClosedHandler(func(*nats.Conn) { close(c.Lost) }),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {})) // the request that it concerns fails too
	if caFile != "" {
		roots, err := ReadAuthority(caFile)
		if err != nil {
			return nil, err
		}
		options = append(options, nats.Secure(&tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}))
	}
	var err error
	c.Conn, err = nats.Connect(url, options...)
	if err != nil {
		return nil, err
	}
	c.JetStream, err = jetstream.New(c.Conn)
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// dialer lets a context cut short both the dialling and the handshake.
type dialer struct {
	ctx   context.Context
	stops []func() bool
}

func (d *dialer) Dial(network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: Timeout}).DialContext(d.ctx, network, address)
	if err == nil {
		d.stops = append(d.stops, context.AfterFunc(d.ctx, func() { _ = conn.Close() }))
	}
	return conn, err
}

func (d *dialer) release() {
	for _, stop := range d.stops {
		stop()
	}
}

// ReadAuthority reads the certificates of a PEM file.
func ReadAuthority(file string) (*x509.CertPool, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no certificate in PEM form", file)
	}
	return roots, nil
}

// Within runs one exchange with the server.
func Within[T any](ctx context.Context, exchange func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	return exchange(ctx)
}
