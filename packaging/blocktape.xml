<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-blocktape-replay">
    <comment>blocktape recording</comment>
    <icon name="blocktape"/>
    <!-- Other games use this extension too, so only the magic number counts. -->
    <magic priority="80">
      <match type="string" offset="0" value="\x89BTAPE\x1a\x00"/>
    </magic>
  </mime-type>
</mime-info>
