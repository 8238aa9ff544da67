package runtime

import (
	"sync/atomic"

	"github.com/rondo/rondo/internal/hugemem"
)

// mail is what tasks have posted to partitions, and who stays awake without any.
type mail struct {
	delivered [][]parcel // by receiver, for this stage to read
	posted    [][]parcel // by sender, in this stage
	due       []bool     // has a task in a sparse stage

	room atomic.Int64 // for further pages, in all bags
	temp Storage
}

type parcel struct {
	bag      *mailbag
	at       int64
	page     int32 // or inFile
	size, to int32
}

const inFile = -1

func newMail(partitions int, room int64, temp Storage) *mail {
	m := &mail{delivered: make([][]parcel, partitions), posted: make([][]parcel, partitions), due: make([]bool, partitions), temp: temp}
	m.room.Store(room)
	return m
}

// deliver replaces what the senders read with what they posted. They ascend.
func (m *mail) deliver(senders []int) {
	for _, p := range senders {
		m.delivered[p] = m.delivered[p][:0]
	}
	for _, p := range senders {
		for _, parcel := range m.posted[p] {
			m.delivered[parcel.to], m.due[parcel.to] = append(m.delivered[parcel.to], parcel), true
		}
		m.posted[p] = m.posted[p][:0]
	}
}

// A mailbag holds the bytes that one thread posts in a stage. Its pages are used
// again, since the first touch of fresh memory costs more than the copying. What
// they have no room for goes to a file.
type mailbag struct {
	pages    [][]byte
	page, at int

	file      TempFile
	written   int64
	unwritten []byte
}

const leastPageBytes = 64 << 10

func (b *mailbag) reset() { b.page, b.at, b.written = 0, 0, 0 }

func (b *mailbag) add(m *mail, letters []byte) (parcel, error) {
	const doublings = 6
	size := roundUp(len(letters), wordBytes)
	for ; b.page == len(b.pages) || b.at+size > len(b.pages[b.page]); b.at = 0 {
		if b.page < len(b.pages) {
			b.page++
		} else if bytes := max(size, leastPageBytes<<min(b.page, doublings)); m.room.Add(int64(-bytes)) >= 0 {
			b.pages = append(b.pages, aligned(bytes))
		} else {
			m.room.Add(int64(bytes))
			return b.spill(m.temp, letters)
		}
	}
	p := parcel{bag: b, at: int64(b.at), page: int32(b.page), size: int32(len(letters))}
	copy(b.pages[b.page][b.at:], letters)
	b.at += size
	return p, nil
}

func (b *mailbag) spill(temp Storage, letters []byte) (p parcel, err error) {
	if b.file == nil {
		if b.file, err = temp.CreateTemp(); err != nil {
			return p, err
		}
	}
	p = parcel{bag: b, at: b.written + int64(len(b.unwritten)), page: inFile, size: int32(len(letters))}
	if b.unwritten = append(b.unwritten, letters...); len(b.unwritten) >= leastPageBytes {
		err = b.flush()
	}
	return p, err
}

func (b *mailbag) flush() error {
	if len(b.unwritten) == 0 {
		return nil
	}
	n, err := b.file.WriteAt(b.unwritten, b.written)
	b.written, b.unwritten = b.written+int64(n), b.unwritten[:0]
	return err
}

func (b *mailbag) close() {
	if b.file != nil {
		_ = b.file.Close() // nothing in it is still wanted
	}
	for _, page := range b.pages {
		hugemem.Discard(page)
	}
	*b = mailbag{}
}

// open returns a parcel's letters: where they lie, or read into room.
func (p parcel) open(room *[]byte) ([]byte, error) {
	if p.page != inFile {
		return p.bag.pages[p.page][p.at:][:p.size:p.size], nil
	}
	*room = zeroed(*room, int(p.size))
	_, err := p.bag.file.ReadAt(*room, p.at)
	return *room, err
}
