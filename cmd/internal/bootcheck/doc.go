// Package bootcheck boots the appliance under QEMU, and plays on it. It holds
// only tests, which `make boot-check` runs and `go test` alone skips.
//
// The guest is the Debian that the script "image" makes. It has screens, sound
// cards, a kernel touch device and a PN532 on a serial port, and no keyboard or
// network. The tests write to their own folders, and to the one that the
// screenshots and logs go in.
package bootcheck
