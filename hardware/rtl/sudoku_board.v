// A Sudoku solver for orders 3 to 15 behind the FPT 2009 serial protocol.
module sudoku_board #(
    parameter CLOCKS_PER_BIT = 434  // the clock over the baud rate; at least 4
) (
    input  wire clk,
    input  wire rst,  // synchronous, active high
    input  wire rx,
    output wire tx
);
    // A request that pauses this long is dropped: about 0.3 s at 115200 baud.
    localparam IDLE_BITS = 32768;

    wire        received, restart, load, start, done, send, ready;
    wire [7:0]  received_byte, sent_byte, side, load_digit, checksum, looked_up;
    wire [3:0]  top;
    wire [15:0] load_at, look_at;

    uart_rx #(.CLOCKS_PER_BIT(CLOCKS_PER_BIT)) receiver (
        .clk(clk), .rst(rst), .rx(rx), .valid(received), .data(received_byte)
    );

    request_parser #(.IDLE_CLOCKS(IDLE_BITS * CLOCKS_PER_BIT)) parser (
        .clk(clk), .rst(rst), .valid(received), .data(received_byte), .checksum(checksum),
        .restart(restart), .side(side), .top(top),
        .load(load), .load_at(load_at), .load_digit(load_digit), .start(start)
    );

    solver core (
        .clk(clk), .restart(restart), .side(side), .top(top),
        .load(load), .load_at(load_at), .load_digit(load_digit),
        .start(start), .done(done), .checksum(checksum), .look_at(look_at), .looked_up(looked_up)
    );

    reply_sender sender (
        .clk(clk), .rst(restart), .start(done), .side(side), .top(top), .checksum(checksum),
        .at(look_at), .digit(looked_up), .valid(send), .data(sent_byte), .ready(ready)
    );

    uart_tx #(.CLOCKS_PER_BIT(CLOCKS_PER_BIT)) transmitter (
        .clk(clk), .rst(rst), .valid(send && !restart), .data(sent_byte), .ready(ready), .tx(tx)
    );
endmodule
