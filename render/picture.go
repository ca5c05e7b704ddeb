package render

import (
	"io"

	"amlog/render/graph"
)

// pictureFormats lists the formats of anything that can be drawn.
func pictureFormats[T any](draw func(T) graph.Picture) []Format[T] {
	format := func(name string, write func(graph.Picture, io.Writer) error, extensions ...string) Format[T] {
		return PlainFormat(name, func(w io.Writer, value T) error { return write(draw(value), w) }, extensions...)
	}
	png := format("png", graph.Picture.PNG, ".png")
	png.Binary = true
	return []Format[T]{format("svg", graph.Picture.SVG, ".svg"), png, format("dot", graph.Picture.DOT, ".dot", ".gv")}
}
