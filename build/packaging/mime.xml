<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpsheet">
    <comment>Warpsheet workbook</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="warpsheet"/>
    <generic-icon name="x-office-spreadsheet"/>
    <glob pattern="*.warp"/>
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="WARP"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
