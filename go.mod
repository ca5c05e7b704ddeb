module amlog

go 1.26.0
