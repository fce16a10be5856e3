package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
)

// This file works on SQLite's files as bytes: https://sqlite.org/fileformat2.html.

// logUse is a way to read a database's write-ahead log.
type logUse int

const (
	withoutLog logUse = iota
	// validFrames is SQLite's own way: up to the first frame that is damaged.
	validFrames
	// everyFrame reads on past it. The rows' own checksums then say what is whole.
	everyFrame
)

// readHeader returns the start of a database's file, or zeros.
func readHeader(path string) (header [100]byte) {
	if file, err := os.Open(path); err == nil {
		_, _ = io.ReadFull(file, header[:]) // what is missing stays zero
		_ = file.Close()
	}
	return header
}

func pageSizeOf(path string) int {
	header := readHeader(path)
	return int(binary.BigEndian.Uint16(header[16:]))
}

// readableCopy copies a damaged database, and gives the copy the first page of a
// new one. That page only lists the tables, which begin at the same places in both.
func readableCopy(from, to string, layout schema, use logUse) error {
	page, err := firstPage(to+"-empty", layout)
	if err != nil {
		return err
	}
	log, err := os.ReadFile(from + "-wal")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE, 0o640)
	if err != nil {
		return err
	}
	defer file.Close()
	if damaged, err := os.Open(from); err == nil {
		defer damaged.Close()
		if _, err := io.Copy(file, damaged); err != nil {
			return err
		}
	}
	switch use {
	case validFrames:
		err = os.WriteFile(to+"-wal", log, 0o640)
	case everyFrame:
		err = applyFrames(log, file, layout.pageSize)
	}
	if err != nil {
		return err
	}
	_, err = file.WriteAt(page, 0)
	return errors.Join(err, file.Close())
}

// firstPage makes an empty database at path, and returns its first page.
func firstPage(path string, layout schema) ([]byte, error) {
	d, err := connect(path, "_pragma=synchronous(OFF)")
	if err != nil {
		return nil, err
	}
	if err := errors.Join(d.create(layout, func() error { return nil }), d.close()); err != nil {
		return nil, err
	}
	empty, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	page := empty[:layout.pageSize]
	clear(page[28:32]) // the number of pages: zero means "see the file's size"
	return page, nil
}

// applyFrames writes the pages of a write-ahead log into a database's file, up to
// the last that ends a transaction, whatever the frames' checksums say.
func applyFrames(log []byte, file *os.File, pageSize int) error {
	const logHeader, frameHeader = 32, 24
	info, err := file.Stat()
	if err != nil || len(log) < logHeader {
		return err
	}
	// A log is used again from its start. The two salts tell its frames from older ones.
	salts := log[16:24]
	// A damaged page number must not make the file grow without bound.
	const slack = 64 << 20
	lastPage := (info.Size() + int64(len(log)) + slack) / int64(pageSize)
	var uncommitted [][]byte
	for frame := range slices.Chunk(log[logHeader:], frameHeader+pageSize) {
		if len(frame) < frameHeader+pageSize {
			break
		}
		if !bytes.Equal(frame[8:12], salts[:4]) && !bytes.Equal(frame[12:16], salts[4:]) {
			continue
		}
		uncommitted = append(uncommitted, frame)
		if commits := binary.BigEndian.Uint32(frame[4:]) != 0; !commits {
			continue
		}
		for _, frame := range uncommitted {
			page := int64(binary.BigEndian.Uint32(frame))
			if page < 1 || page > lastPage {
				continue
			}
			if _, err := file.WriteAt(frame[frameHeader:], (page-1)*int64(pageSize)); err != nil {
				return err
			}
		}
		uncommitted = nil
	}
	return nil
}
