//go:build !linux

package bus

import (
	"errors"

	"periph.io/x/conn/v3/gpio"
)

func requestLine(string, gpio.Level) (Pin, error) { return nil, errors.New("pins need Linux") }
