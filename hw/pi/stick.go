package pi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// device is a disk or a partition, as lsblk tells of it.
type device struct {
	Path        string
	Transport   string `json:"tran"`
	FSType      string
	Size        int64
	MountPoints []string
	Children    []device
}

// mountedAt is "" for a device that is not mounted, which lsblk lists as null.
func (d device) mountedAt() string { return append(d.MountPoints, "")[0] }

// holdsSystem is true of the USB disk that a Pi may have booted from.
func (d device) holdsSystem() bool {
	if slices.ContainsFunc(d.Children, device.holdsSystem) {
		return true
	}
	return slices.ContainsFunc(d.MountPoints, func(at string) bool {
		return at == "/" || at == "/home" || at == "/var" || at == "[SWAP]" || strings.HasPrefix(at, "/boot")
	})
}

// findStick returns the largest file system of the one USB stick.
func findStick() (device, error) {
	listing, err := run("lsblk", "--json", "--bytes", "--output", "NAME,PATH,TRAN,FSTYPE,SIZE,MOUNTPOINTS")
	if err != nil {
		return device{}, err
	}
	var all struct{ BlockDevices []device }
	if err := json.Unmarshal([]byte(listing), &all); err != nil {
		return device{}, fmt.Errorf("lsblk: %w", err)
	}
	// An empty card reader is a disk of no size.
	sticks := slices.DeleteFunc(all.BlockDevices, func(d device) bool {
		return d.Transport != "usb" || d.Size == 0 || d.holdsSystem()
	})
	if len(sticks) == 0 {
		return device{}, errors.New("no USB stick was found: plug one in, wait a moment and try again")
	}
	if len(sticks) > 1 {
		return device{}, fmt.Errorf("%d USB drives are plugged in: leave only the one to use", len(sticks))
	}
	var best device
	for _, d := range append(sticks[0].Children, sticks[0]) {
		if d.Size > best.Size && slices.Contains([]string{"vfat", "exfat", "ntfs", "ext2", "ext3", "ext4"}, d.FSType) {
			best = d
		}
	}
	if best.Path == "" {
		return best, errors.New("the USB stick cannot be read: format it as FAT32 or exFAT")
	}
	return best, nil
}

// Stick is the folder where a USB stick is mounted.
type Stick string

// stickInUse keeps one use from unmounting the stick under another.
var stickInUse sync.Mutex

// WithStick calls use with the USB stick that is plugged in. Raspberry Pi OS Lite
// mounts nothing by itself, so the stick is mounted for that long, and can be
// pulled out afterwards. One that a desktop has mounted stays so.
func WithStick(use func(Stick) error) (err error) {
	stickInUse.Lock()
	defer stickInUse.Unlock()
	stick, err := findStick()
	if err != nil {
		return err
	}
	if stick.mountedAt() == "" {
		udisks := func(verb, path string) error {
			if _, err := run("udisksctl", verb, "--no-user-interaction", "--block-device", path); err != nil {
				return fmt.Errorf("the USB stick cannot be %sed: %w", verb, err)
			}
			return nil
		}
		if err := udisks("mount", stick.Path); err != nil {
			return err
		}
		defer func(path string) { err = errors.Join(err, udisks("unmount", path)) }(stick.Path)
		stick, err = findStick()
		if err != nil {
			return err
		}
		if stick.mountedAt() == "" {
			return errors.New("the USB stick did not stay mounted: plug it in again")
		}
	}
	return use(Stick(stick.mountedAt()))
}

// Write puts a file on the stick, by a path with slashes. Nothing is lost: unless
// the new file only adds to an old one, that is kept in a folder "earlier" beside it.
func (s Stick) Write(name string, content []byte) error {
	path := filepath.Join(string(s), filepath.FromSlash(name))
	old, err := os.ReadFile(path)
	if err == nil && bytes.Equal(old, content) {
		return nil
	}
	if !bytes.HasPrefix(content, old) {
		dir, base := filepath.Split(path)
		kept := filepath.Join(dir, "earlier", fmt.Sprintf("%08x-%s", crc32.ChecksumIEEE(old), base))
		if err := writeInFolder(kept, old); err != nil {
			return err
		}
	}
	return writeInFolder(path, content)
}
