// Package certificate owns the meaning of --tls-cert and --tls-key, which both
// programs take. It touches those two files.
package certificate

import (
	"crypto/tls"
	"fmt"
)

// Load is a server's TLS settings, from two PEM files. It is nil with no certificate.
func Load(certFile, keyFile string) (*tls.Config, error) {
	if certFile == "" {
		return nil, nil
	}
	pair, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("--tls-cert and --tls-key cannot be used: %w", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}, nil
}
