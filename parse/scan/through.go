package scan

// Through is [Record.Rest] for a message that quotes other output, such as the
// tail of a container's stderr, whose lines can look like records. It reads
// through the line of the closing words, if they come before any of the
// openings of another message. If they do not, and the text has no layout to go
// by, it reads up to that other message.
func (r *Record) Through(closing string, openings ...string) Text {
	const reach = 64 << 10
	r.locate()
	ahead := r.chunk[:min(len(r.chunk), r.lineEnd+reach)]
	for _, opening := range openings {
		if at := ahead[r.lineEnd:].Index(opening); at >= 0 {
			ahead = ahead[:startOfLine(ahead, r.lineEnd+at)]
		}
	}
	if at := ahead[r.anchorEnd:].Index(closing); at >= 0 && closing != "" {
		r.end = endOfLine(r.chunk, r.anchorEnd+at)
	} else if !r.head.Full() {
		for r.end = r.lineEnd; r.end+1 < len(ahead); {
			next := endOfLine(r.chunk, r.end+1)
			if line := r.chunk[r.end+1 : next]; !Continues(line) && r.scanner.layout.Head(line).Full() {
				break
			}
			r.end = next
		}
	}
	return r.Rest()
}
